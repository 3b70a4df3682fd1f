import { createHmac } from "node:crypto";
import { isFresh, sameText } from "../kit/index.ts";

/** Whether Slack signed this very body in the last five minutes. Header names are in lower case. */
export function isSignedBySlack(
  signingSecret: string,
  { headers, body }: { headers: Record<string, string>; body: Uint8Array | string },
): boolean {
  const timestamp = headers["x-slack-request-timestamp"];
  const digest = createHmac("sha256", signingSecret).update(`v0:${timestamp}:`).update(body).digest("hex");
  return isFresh(timestamp) && sameText(headers["x-slack-signature"] ?? "", `v0=${digest}`);
}
