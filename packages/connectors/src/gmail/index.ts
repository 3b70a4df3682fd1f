import { z } from "zod";
import { defineConnector, expectReply } from "../kit/index.ts";
import { createGmailClient, gmailConfig } from "./client.ts";
import { send } from "./send.ts";

export const gmail = defineConnector({
  name: "gmail",
  title: "Gmail",
  description: "Send mail from a Gmail or Google Workspace account.",
  connection: "required",
  config: gmailConfig,
  oauth: ({ clientId, clientSecret, authorizeUrl, tokenUrl }) => ({
    grant: "authorization_code",
    clientId,
    clientSecret,
    authorizeUrl,
    tokenUrl,
    scopes: ["email", "https://www.googleapis.com/auth/gmail.send"],
    // Google gives a refresh token only when asked in this way.
    params: { access_type: "offline", prompt: "consent" },
  }),
  client: createGmailClient,
  async test(client, signal) {
    const reply = await client.get("/oauth2/v2/userinfo", { signal });
    return `Signed in as ${expectReply("Gmail", z.object({ email: z.string() }), reply).email}`;
  },
  steps: [send],
});
