import { defineStep, StepError } from "../kit/index.ts";
import { composeMail, mailInput, mailOutput } from "./message.ts";
import { smtpSession, type SmtpClient } from "./smtp.ts";

export const send = defineStep({
  name: "send",
  title: "Send an email",
  description:
    "Send an email to one or more people, such as a notice, report, warning or reminder, through a mail server.",
  summary: "Email {to}",
  effect: "write",
  input: mailInput,
  output: mailOutput,
  async run(smtp: SmtpClient, input, context) {
    const mail = await composeMail({ ...input, from: smtp.config.from }, context);
    const { accepted, rejected } = await smtpSession(smtp, context.signal, mail);
    if (rejected.length > 0) {
      throw new StepError(
        "refused",
        `The mail server refused ${rejected.join(", ")}. The mail did go to ${accepted.join(", ")}, so do not send it to them again.`,
      );
    }
    return { messageId: mail.messageId };
  },
});
