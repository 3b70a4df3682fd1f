import { defineConnector } from "../kit/index.ts";
import { send } from "./send.ts";
import { smtpConfig, smtpSession, type SmtpClient } from "./smtp.ts";

export const email = defineConnector({
  name: "email",
  title: "Email",
  description: "Send mail through any SMTP server.",
  connection: "required",
  config: smtpConfig,
  client: (context): SmtpClient => context,
  async test(smtp, signal) {
    await smtpSession(smtp, signal);
    return smtp.config.user ? `Signed in to ${smtp.config.host}` : `Reached ${smtp.config.host}`;
  },
  steps: [send],
});
