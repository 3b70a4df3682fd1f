import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { parseJson } from "@heddle/language";
import type { Platform } from "@heddle/platform";
import { wakeSoon } from "@heddle/platform/runs/dispatch";
import { eventually, type Workspace } from "../harness.ts";

type Answer = { status?: number; headers?: Record<string, string> } | void;

/** Echoes each request's body. A path can be given another answer, or made to hold its reply. */
export async function startService() {
  const requests: { path: string; body: string; headers: IncomingHttpHeaders }[] = [];
  const answers = new Map<string, (count: number) => Answer | Promise<Answer>>();
  const sent = (path: string) => requests.filter((request) => request.path === path).map(({ body }) => body);
  const server = createServer(async (request, response) => {
    const [path, body] = [request.url!, await text(request)];
    requests.push({ path, body, headers: request.headers });
    const { status = 200, headers } = (await answers.get(path)?.(sent(path).length)) ?? {};
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    host,
    requests,
    answers,
    sent,
    /** The code of a step that posts to it. */
    post: (path: string, body = "{}") =>
      `await http.request({ method: "POST", url: "http://${host}${path}", body: ${body} })`,
    hold(path: string) {
      const { promise, resolve } = Promise.withResolvers<void>();
      answers.set(path, () => promise);
      return resolve;
    },
    close: () => server.close().closeAllConnections(),
  };
}

export function sourceOf(name: string, body: string, { trigger = "triggers.webhook({})", settings = "" } = {}) {
  return `import { workflow, triggers, named, each, parallel, http, wait, approval, workflows } from "./heddle.sdk";
    export default workflow({ name: "${name}", trigger: ${trigger}, ${settings} async run(trigger) {\n${body}\n} });`;
}

export async function send(url: string | null, body: string | object = {}, headers: Record<string, string> = {}) {
  const response = await fetch(url!, {
    method: "POST",
    headers: { "content-type": "application/json", connection: "close", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  const reply = parseJson(await response.text()) as { runId: string; status?: string; output?: unknown };
  return { ...reply, code: response.status };
}

export function reaches(workspace: Pick<Workspace, "call">, id: string, status: string) {
  return eventually(async () => {
    const run = await workspace.call("runs.get", { id });
    if (run.status !== status && run.finishedAt) throw new Error(`The run ${run.status}: ${run.error?.message}`);
    return run.status === status ? run : undefined;
  }).then((run) => run!);
}

/** Wakes a waiting run as if its last 25 attempts had been cut short. */
export async function stall(platform: Platform, id: string) {
  const { tenantId } = await platform.db.systemClient.run.update({ where: { id }, data: { stalls: 25 } });
  wakeSoon(platform, tenantId, id);
}
