import dns from "node:dns";
import { syncBuiltinESMExports } from "node:module";
import { Socket } from "node:net";
import { isLoopbackName } from "@heddle/platform/auth/origins";
import { DEMO_HOST } from "@heddle/platform/demo/servers";
import { saveFile } from "@heddle/platform/files/files";
import { raiseAlert } from "@heddle/platform/alerts/raise";
import { eventually, type Heddle } from "../harness.ts";
import { workflowSource } from "../platform/sources.ts";

/** A workspace with one of everything, each holding `mark`, and all at rest. */
export async function furnishedWorkspace(heddle: Heddle, mark: string) {
  const team = await heddle.workspace(mark);
  const { call, tenantId } = team;
  const colleague = await team.member("editor", { name: "Colleague", teams: [mark] });
  await call("demo.enable");
  await call("members.invite", { email: `${mark}@example.com`, role: "viewer" });
  await call("desk.createRequest", { title: mark });
  await call("demo.say", { channel: "#sales", text: mark });

  const ask = `await approval.request({ approvers: [named("${mark}")], message: "${mark}" });`;
  const { id: workflowId } = await team.publish(
    workflowSource(mark, `if (trigger.body.n > 0) { ${ask} } throw new Error("${mark}");`),
  );
  await call("runs.start", { workflowId, input: { n: 0, mark }, wait: true });
  const { runId } = await call("runs.start", { workflowId, input: { n: 1, mark } });
  await eventually(async () => (await call("runs.get", { id: runId })).status === "waiting");
  await raiseAlert(heddle.platform, tenantId, { kind: "drift", workflowId, message: mark });

  const { id: conversationId } = await call("conversations.start", { text: mark });
  await eventually(async () => (await call("conversations.get", { id: conversationId })).status !== "working");
  const file = await saveFile(heddle.platform, tenantId, {
    name: "page.html",
    mediaType: "text/html",
    bytes: Buffer.from(mark),
  });

  async function exported(): Promise<Record<string, Record<string, unknown>[]>> {
    const response = await fetch(`${heddle.url}/api/workspace/export`, {
      headers: { authorization: `Bearer ${team.token}` },
    });
    return (await response.json()) as never;
  }
  // One id from each table, so that an operation on a new kind of thing is tried with a real one.
  const rows = Object.values(await exported()).flatMap((table) => (Array.isArray(table) ? table.slice(-1) : []));
  const found = rows.map((row) => row.id).filter((id) => typeof id === "string");
  const ids = [...new Set([workflowId, runId, conversationId, colleague.userId, ...found])];
  return { ...team, colleague, workflowId, conversationId, fileUrl: file.url, ids, exported };
}

/** Generated input must never make the server reach beyond this machine. Any attempt is stopped, and listed. */
export function forbidOutsideConnections(): string[] {
  const attempts: string[] = [];
  function guard<Owner>(owner: Owner, method: keyof Owner, hostOf: (first: never) => string | undefined) {
    const original = owner[method] as (...args: unknown[]) => unknown;
    owner[method] = function (this: unknown, ...args: unknown[]) {
      const host = hostOf(args[0] as never);
      // The demo company's name is never looked up: the outbound guard maps it to a loopback port.
      if (host === undefined || isLoopbackName(host) || (host === DEMO_HOST && method === "connect"))
        return original.apply(this, args);
      attempts.push(host);
      throw new Error(`A test may not reach ${host}.`);
    } as never;
  }
  guard(dns, "lookup", String);
  guard(dns.promises, "lookup", String);
  guard(Socket.prototype, "connect", (options: { host?: string } | [{ host?: string }]) => [options].flat()[0]?.host);
  syncBuiltinESMExports();
  return attempts;
}
