import { z } from "zod";
import { describeIssues, StepError, tryParseReply, type InboundRequest } from "../kit/index.ts";

/** Ids can be too long for a number, and some senders leave off their quotes. */
export const idText = z.union([z.string().min(1), z.number(), z.bigint()]).transform(String);

export const anyTime = z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString());

export function readPayload<Shape extends z.ZodType>(shape: Shape, request: InboundRequest): z.output<Shape> {
  const parsed = shape.safeParse(tryParseReply(new TextDecoder().decode(request.body)));
  if (parsed.success) return parsed.data;
  throw new StepError("refused", `The body does not describe a call. ${describeIssues(parsed.error)}`);
}
