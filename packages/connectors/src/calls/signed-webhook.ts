import { createHmac } from "node:crypto";
import { z } from "zod";
import { sameText, StepError, type InboundRequest } from "../kit/index.ts";
import type { Call } from "./call-ended.ts";
import type { CallsClient } from "./client.ts";
import { anyTime, idText, readPayload } from "./payload.ts";

const optionalText = z.string().nullable().default(null);

const payload = z.object({
  id: idText,
  title: z.string().default("Call"),
  url: optionalText,
  startedAt: anyTime,
  durationSeconds: z.number().default(0),
  host: z.object({ name: z.string(), email: z.string() }),
  participants: z.array(z.object({ name: z.string(), email: optionalText })).default([]),
  account: z.object({ name: z.string(), id: optionalText }).nullable().default(null),
  opportunityId: optionalText,
  transcript: z.string(),
});

/** A replayed request does nothing, since a call's id starts one run only. */
export function readSignedCall({ config }: CallsClient, request: InboundRequest): Call {
  const digest = createHmac("sha256", config.signingSecret ?? "")
    .update(request.body)
    .digest("hex");
  if (!sameText(request.headers["heddle-signature"]?.toLowerCase() ?? "", `sha256=${digest}`)) {
    throw new StepError("refused", "The Heddle-Signature header must be sha256= and the hex HMAC-SHA256 of the body.");
  }
  return readPayload(payload, request);
}
