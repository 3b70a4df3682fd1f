import { randomUUID } from "node:crypto";
import { collection, type Company } from "../store.ts";
import { arrive } from "../system.ts";

export type Mail = {
  id: string;
  at: string;
  messageId: string;
  from: string;
  /** Everyone who got it, blind copies included. */
  to: string[];
  subject: string;
  text: string;
  html: string | null;
};

const SHOWN_MAILS = 200;

/** Newest first. */
export async function readMailbox(company: Company): Promise<Mail[]> {
  return (await collection<Mail>(company, "mail").list(SHOWN_MAILS)).reverse();
}

export async function parseMail(raw: Buffer, to: string[]): Promise<Mail> {
  const { simpleParser } = await import("mailparser");
  const parsed = await simpleParser(raw, { skipTextToHtml: true });
  return {
    id: randomUUID(),
    at: new Date().toISOString(),
    messageId: parsed.messageId ?? "",
    from: parsed.from?.value[0]?.address ?? "",
    to,
    subject: parsed.subject ?? "",
    text: parsed.text?.trimEnd() ?? "",
    html: parsed.html || null,
  };
}

export async function keepMail(company: Company, mail: Mail): Promise<void> {
  await collection<Mail>(company, "mail").put(mail);
  await arrive(company, "email", `${mail.subject} (to ${mail.to.join(", ")})`, mail.text);
}
