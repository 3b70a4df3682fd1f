import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Logger } from "pino";
import { newId } from "../kernel/ids.ts";
import type { Settings } from "../settings/settings.ts";

export type Mail = { to: string | string[]; subject: string; text: string; html?: string };

/** The operator's mail, as opposed to a workspace's own email connection. */
export type Mailer = {
  /** When false, mail is written to the data folder and reaches nobody. */
  configured: boolean;
  send(mail: Mail): Promise<void>;
};

export function createMailer({ smtpUrl, mailFrom, dataDir }: Settings, log: Logger): Mailer {
  return {
    configured: smtpUrl !== undefined,
    async send(mail) {
      // The member that `heddle admin workspace` makes has an address that cannot exist.
      const to = [mail.to].flat().filter((address) => !address.endsWith(".invalid"));
      if (to.length === 0) return;
      const message = { ...mail, to: to.map((address) => ({ name: "", address })), from: mailFrom };

      const { createTransport } = await import("nodemailer");
      if (smtpUrl) return void (await createTransport(smtpUrl).sendMail(message));

      const written = await createTransport({ streamTransport: true, buffer: true }).sendMail(message);
      const file = join(dataDir, "outbox", `${newId("mail")}.eml`);
      await mkdir(join(dataDir, "outbox"), { recursive: true, mode: 0o700 });
      await writeFile(file, written.message, { mode: 0o600 });
      log.info({ file }, "HEDDLE_SMTP_URL is not set, so a mail was written to a file");
    },
  };
}
