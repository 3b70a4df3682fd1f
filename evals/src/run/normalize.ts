import { type JsonObject, parseDuration } from "@heddle/language";
import type { ObservedCall } from "./outcome.ts";

type RawCall = ObservedCall & { effect: string };

const SAME_AS: Record<string, string> = { "gmail.send": "email.send", "desk.assignRequest": "desk.updateRequest" };
const DAY_MS = 86_400_000;

export const normalizeStep = (step: string): string => (step.startsWith("wait.") ? "wait" : (SAME_AS[step] ?? step));

function asWait({ step, input }: RawCall, now: number): ObservedCall {
  const ms = step === "wait.for" ? (parseDuration(String(input.duration)) ?? 0) : Date.parse(String(input.time)) - now;
  return { step: "wait", input: { duration: `${Math.round((10 * ms) / DAY_MS) / 10}d` } };
}

function split(call: RawCall, now: number): ObservedCall[] {
  const { input, effect } = call;
  const step = normalizeStep(call.step);
  if (step === "wait") return [asWait(call, now)];
  if (effect === "read") return [];
  if (step === "slack.postMessage" && !String(input.channel).startsWith("#")) {
    return [{ step: "slack.directMessage", input: { user: input.channel, text: input.text } }];
  }
  if (step !== "email.send") return [{ step, input }];
  const { to, cc, bcc, ...content } = input;
  return [to, cc, bcc].flatMap((list) => list ?? []).map((address) => ({ step, input: { ...content, to: address } }));
}

const targetOf = ({ step, input }: ObservedCall): unknown =>
  step === "desk.updateRequest" ? input.request : step === "salesforce.updateRecord" ? input.id : undefined;

/** The effects of a run, such that two workflows that do the same thing in different steps give the same list. */
export function normalizeCalls(calls: RawCall[], now: number): ObservedCall[] {
  const effects: ObservedCall[] = [];
  for (const call of calls.flatMap((raw) => split(raw, now))) {
    const target = targetOf(call);
    const earlier = effects.find(
      (effect) => target !== undefined && effect.step === call.step && targetOf(effect) === target,
    );
    if (!earlier) effects.push(call);
    else {
      const fields = { ...(earlier.input.fields as JsonObject), ...(call.input.fields as JsonObject) };
      earlier.input = { ...earlier.input, ...call.input, fields };
    }
  }
  return effects;
}
