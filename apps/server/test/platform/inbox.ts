import { spawn } from "node:child_process";
import { once } from "node:events";
import { findProgram } from "../../../cli/src/programs/find.ts";
import { eventually } from "../harness.ts";
import { serveLocally } from "./local-server.ts";

/** A real SMTP server, and the links in the mail that reaches it. */
export async function startInbox() {
  const [smtp, api] = await Promise.all([serveLocally(), serveLocally()]);
  await Promise.all([smtp.stop(), api.stop()]);
  const flags = ["--smtp", smtp.host, "--listen", api.host, "--disable-version-check", "--smtp-disable-rdns"];
  const mailpit = spawn(findProgram("mailpit"), flags, { stdio: "ignore" });
  // oxlint-disable-next-line typescript/no-explicit-any
  const read = async (path: string): Promise<any> => (await fetch(`${api.url}/api/v1/${path}`)).json();
  await eventually(() => read("messages").catch(() => false));

  return {
    smtpUrl: `smtp://${smtp.host}`,
    async link(to: string, subject: string): Promise<string> {
      const query = encodeURIComponent(`to:${to} subject:${subject}`);
      const { ID } = await eventually(async () => (await read(`search?query=${query}`)).messages[0]);
      return (await read(`message/${ID}`)).Text.match(/http\S+/)[0];
    },
    async stop() {
      mailpit.kill();
      await once(mailpit, "exit");
    },
  };
}
