import { hash } from "node:crypto";
import { z } from "zod";
import type { StepContext } from "../kit/index.ts";

const address = z.email({ pattern: z.regexes.html5Email, error: "Give one email address, such as ana@example.com" });
const recipients = z.array(address.meta({ "x-role": "recipient" })).max(100);

export const mailInput = z.object({
  to: recipients.min(1).meta({ title: "To", description: "The email addresses to send it to.", "x-role": "recipient" }),
  subject: z.string().max(900).meta({ title: "Subject", "x-sink": "header" }),
  text: z.string().meta({ title: "Message", description: "The body, as plain text.", "x-multiline": true }),
  html: z
    .string()
    .optional()
    .meta({ title: "HTML version", "x-sink": "html", "x-multiline": true, "x-advanced": true }),
  cc: recipients.optional().meta({ title: "Cc", "x-role": "recipient", "x-advanced": true }),
  bcc: recipients.optional().meta({ title: "Bcc", "x-role": "recipient", "x-advanced": true }),
  replyTo: address.optional().meta({ title: "Reply to", "x-role": "recipient", "x-advanced": true }),
});

export const mailOutput = z.object({ messageId: z.string().meta({ title: "Message id" }) });

export type Mail = z.output<typeof mailInput>;
export type ComposedMail = { raw: Buffer; messageId: string; envelope: { from: string; to: string[] } };

/** Every attempt of a step has the same Message-ID, so a mail program can fold a resent copy into the first. */
export async function composeMail(
  mail: Mail & { from?: string },
  context: StepContext,
  { keepBcc = false } = {},
): Promise<ComposedMail> {
  const { default: MailComposer } = await import("nodemailer/lib/mail-composer");
  const domain = /@([\w.-]+)/.exec(mail.from ?? "")?.[1] ?? "heddle.invalid";
  const messageId = `<${hash("sha256", context.idempotencyKey).slice(0, 32)}@${domain}>`;
  const message = new MailComposer({ ...mail, messageId, disableFileAccess: true, disableUrlAccess: true }).compile();
  message.keepBcc = keepBcc;
  const { from, to } = message.getEnvelope();
  return { raw: await message.build(), messageId, envelope: { from: from || "", to } };
}
