import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram } from "../../../../cli/src/programs/find.ts";
import { eventually, startHeddle } from "../../harness.ts";
import { appDoor } from "../support/user.ts";
import { assertRunSucceeds, buildAndPublish, type Trial } from "./trial.ts";

const REQUEST = "every weekday at 8, email me the names of the files in the reports folder, unless there are none";
const FILES = ["Q4 pipeline.csv", "churn-2026.pdf", "résumé of wins.txt"];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function startMailpit(cleanUp: AsyncDisposableStack) {
  const [smtp, http] = [await freePort(), await freePort()];
  const flags = [
    "--smtp",
    `127.0.0.1:${smtp}`,
    "--listen",
    `127.0.0.1:${http}`,
    "--disable-version-check",
    "--smtp-disable-rdns",
  ];
  const child = spawn(findProgram("mailpit"), flags, { stdio: "ignore" });
  cleanUp.defer(() => void child.kill());
  const read = async (path: string) =>
    (await fetch(`http://127.0.0.1:${http}/api/v1/${path}`)).json() as Promise<{
      total: number;
      Text: string;
      To: { Address: string }[];
    }>;
  await eventually(() => read("messages").catch(() => false));
  return { port: smtp, read };
}

/** A real MCP filesystem server over real files, and a real SMTP server. */
export const reports: Trial = async (options) => {
  await using cleanUp = new AsyncDisposableStack();
  const root = realpathSync(mkdtempSync(join(tmpdir(), "heddle-files-")));
  cleanUp.defer(() => rmSync(root, { recursive: true }));
  const folder = join(root, "reports");
  mkdirSync(folder);
  for (const name of FILES) writeFileSync(join(folder, name), name);
  const mailpit = await startMailpit(cleanUp);
  const filesystem = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"));
  const heddle = await startHeddle({
    env: {
      ...options.env,
      HEDDLE_ALLOW_HOSTS: `127.0.0.1:${mailpit.port}`,
      HEDDLE_MCP_COMMANDS: JSON.stringify({ files: [process.execPath, filesystem, root] }),
    },
  });
  cleanUp.defer(heddle.stop);
  const owner = await heddle.workspace();
  const workspace = {
    ...owner,
    ...(await owner.member("admin", { name: "Operations admin", email: "ops@example.com" })),
  };
  await workspace.call("connections.create", { connector: "mcp", name: "files", config: { command: "files" } });
  await workspace.call("connections.create", {
    connector: "email",
    config: { host: "127.0.0.1", port: mailpit.port, security: "none", from: "heddle@example.com" },
  });

  const facts = [
    { about: /path|where|which.*(folder|director)/i, say: `It is ${folder}` },
    { about: /subfolder|sub-folder|nested/i, say: "Only the files directly in it." },
    { about: /\b(am|pm|morning|evening|zone)\b/i, say: "8 in the morning, my time.", pick: /\bam\b|morning|08:00/i },
    { about: /address/i, say: "My own address." },
  ];
  const { id, workflow } = await buildAndPublish(
    workspace,
    appDoor(workspace, { timeoutMs: options.timeoutMs }),
    REQUEST,
    facts,
    options,
  );
  assert.equal(workflow.trigger?.name, "schedule");
  const { nextRuns } = await workspace.call("triggers.get", { workflowId: id });
  for (const at of nextRuns)
    assert.match(
      new Date(at).toLocaleString("en-GB", {
        timeZone: "Europe/Warsaw",
        weekday: "short",
        hour: "2-digit",
        minute: "2-digit",
      }),
      /^(Mon|Tue|Wed|Thu|Fri),? 08:00$/,
    );

  await workspace.call("runs.start", { workflowId: id });
  await assertRunSucceeds(workspace, id, 1, options);
  const mail = await mailpit.read("message/latest");
  options.log(mail.Text);
  assert.deepEqual(
    mail.To.map(({ Address }) => Address),
    ["ops@example.com"],
  );
  for (const name of FILES) assert.ok(mail.Text.includes(name), name);

  for (const name of FILES) rmSync(join(folder, name));
  await workspace.call("runs.start", { workflowId: id });
  await assertRunSucceeds(workspace, id, 2, options);
  assert.equal((await mailpit.read("messages")).total, 1, "an empty folder sends nothing");
};
