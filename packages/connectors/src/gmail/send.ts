import { z } from "zod";
import { composeMail, mailInput, mailOutput } from "../email/message.ts";
import { defineStep, expectReply, type JsonApi } from "../kit/index.ts";

export const send = defineStep({
  name: "send",
  title: "Send with Gmail",
  description: "Send an email from the connected Gmail or Google Workspace account.",
  summary: "Email {to} with Gmail",
  effect: "write",
  input: mailInput,
  output: mailOutput,
  async run(gmail: JsonApi, input, context) {
    // There is no envelope: Gmail reads the Bcc header, and removes it.
    const { raw } = await composeMail(input, context, { keepBcc: true });
    const body = { raw: raw.toString("base64url") };
    const reply = await gmail.post("/gmail/v1/users/me/messages/send", { body, signal: context.signal });
    return { messageId: expectReply("Gmail", z.object({ id: z.string() }), reply).id };
  },
});
