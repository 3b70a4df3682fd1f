import { TRIGGER_ID } from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import { oneLine } from "../discover/render-schema.ts";
import { startsByWebhook, typeOf } from "./data.ts";
import { callAt } from "./draft.ts";
import { dataChoices, readFirstChoices, valueChoices } from "./input-choices.ts";
import { fieldsAt, fixedOptions, isMessage, slotAt } from "./slot.ts";
import { type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session, type Target } from "./state.ts";
import { overlap } from "./wording.ts";

export function fieldChoice(target: Target, { key, label, schema }: ReturnType<typeof fieldsAt>[number]): GuidedChoice {
  const detail = schema.description && oneLine(schema.description, 120);
  return { label, detail, action: { do: "askInput", target: { ...target, path: [...target.path, key] } } };
}

/** Which field of an object input to fill in, or which input of a step. */
export function askWhichInput(session: Session, target: Target, words: string): GuidedQuestion {
  const fields = rankTexts(fieldsAt(session, target), words, ({ key, label }) => ({ title: `${label} ${key}` }));
  return {
    text: "Which field?",
    hint: "Or search for another",
    choices: fields.slice(0, MAX_CHOICES + 3).map((field) => fieldChoice(target, field)),
    typed: { do: "findInput", target },
  };
}

export async function askInput(session: Session, target: Target, typed?: string): Promise<GuidedQuestion> {
  const { rest, wish } = session.guided;
  const words = typed ?? (target.nodeId === TRIGGER_ID ? rest : `${wish}\n${rest}`);
  const slot = slotAt(session, target);
  if (slot.schema.properties && !slot.isList) return askWhichInput(session, target, words);
  const values = await valueChoices(session, target, slot, words);
  const data = dataChoices(session, target, slot, typed ?? wish);
  const choices = [
    ...values.slice(0, MAX_CHOICES - Math.min(data.length, 2)),
    ...readFirstChoices(session, target, slot),
    ...data,
  ].slice(0, MAX_CHOICES);
  // A list of everyone is a poor first choice when the request names none of them, and does name a value.
  const fits = ({ label }: GuidedChoice): boolean =>
    overlap(label.slice(label.lastIndexOf("›") + 1), typed ?? `${wish} ${isMessage(slot) ? "" : slot.title}`) > 0;
  if (values[0] && !overlap(values[0].label, session.guided.request) && !isMessage(slot))
    choices.sort((a, b) => Number(fits(b)) - Number(fits(a)));
  if (
    startsByWebhook(session) &&
    target.nodeId !== TRIGGER_ID &&
    !slot.schema["x-ref"] &&
    fixedOptions(slot).length === 0
  ) {
    choices.push({ label: "Another field of the webhook", action: { do: "askBodyField", target } });
  }
  const needsForm = typeOf(slot.schema) === "object" || slot.schema.format === "date-time";
  const step = callAt(session, target.nodeId)?.entry.title;
  return {
    text: [`${step}: what should “${slot.title}” be?`, oneLine(slot.description, 200)].filter(Boolean).join("\n"),
    hint:
      isMessage(slot) && data[0]
        ? `Or type the text. It can hold values, as in ${oneLine(data[0].detail ?? "", 60)}`
        : choices.length > 0
          ? "Or type it"
          : "Type it",
    field: needsForm
      ? { ...(slot.isList ? { type: "array", items: slot.schema } : slot.schema), title: slot.title }
      : undefined,
    choices,
    typed: { do: "typeInput", target },
  };
}
