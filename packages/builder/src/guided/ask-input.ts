import { inputAt, TRIGGER_ID } from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import { oneLine } from "../discover/render-schema.ts";
import { dataChoices, readFirstChoices } from "./data-choices.ts";
import { isNumeric, ownName, takesFields, typeOf } from "./data.ts";
import { callAt, inputOf, mean } from "./draft.ts";
import { instructionChoices, materialChoices, materialOf } from "./material.ts";
import { fieldsAt, fixedOptions, isMessage, slotAt, takesPerson } from "./slot.ts";
import { type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session, type Target } from "./state.ts";
import { phrasesFor, rest, textOf } from "./unmet.ts";
import { valueChoices } from "./value-choices.ts";
import { mentions, overlap, prose, wordsIn } from "./wording.ts";

export function fieldChoice(target: Target, { key, label, schema }: ReturnType<typeof fieldsAt>[number]): GuidedChoice {
  const detail = schema.description && oneLine(schema.description, 120);
  return { label, detail, action: { do: "askInput", target: { ...target, path: [...target.path, key] } } };
}

/** Which field of an object input to fill in, or which input of a step. In a filter, which comparison. */
export function askWhichInput(session: Session, target: Target, typed?: string): GuidedQuestion {
  const all = fieldsAt(session, target);
  const words = prose(rest(session));
  function fit({ key, label }: (typeof all)[number]): number {
    const slot = slotAt(session, { ...target, path: [...target.path, key] });
    const options = fixedOptions(slot);
    const isUsual = options.length > 0 || isNumeric(slot.schema) || /^(subject|title)$/i.test(label);
    return (
      2 * overlap(label, words) +
      2 * Number(options.some((option) => mentions(words, String(option)))) +
      Number(isUsual)
    );
  }
  const fields =
    typed === undefined
      ? all
          .map((field) => ({ field, score: fit(field) }))
          .sort((a, b) => b.score - a.score)
          .map(({ field }) => field)
      : rankTexts(all, typed, ({ key, label }) => ({ title: `${label} ${key}` }));
  const { title, isComparison } = slotAt(session, target);
  return {
    text: isComparison ? `How should “${title}” be compared?` : "Which field?",
    hint: "Or search for another",
    choices: fields.slice(0, MAX_CHOICES + 3).map((field) => fieldChoice(target, field)),
    typed: { do: "findInput", target },
  };
}

export async function askInput(session: Session, target: Target, typed?: string): Promise<GuidedQuestion> {
  const { guided } = session;
  const isTrigger = target.nodeId === TRIGGER_ID;
  const words = typed ?? (textOf(phrasesFor(session, target.nodeId)) || rest(session));
  const slot = slotAt(session, target);
  if ((slot.schema.properties && !slot.isList) || slot.isComparison) return askWhichInput(session, target, typed);
  const values = await valueChoices(session, target, slot, words);
  const data = dataChoices(session, target, slot, words);
  const quoted = isMessage(slot) ? values.named.slice(0, wordsIn(words, "quote").length) : values.named;
  // Someone whom the request does not name is a worse guess than someone in the event.
  const isFromEvent = takesPerson(slot) || isMessage(slot) || !slot.schema["x-ref"];
  const likely = [
    ...data.named.filter(({ label }) => label === `Event › ${slot.title}`),
    ...quoted,
    ...readFirstChoices(session, target, slot, words),
    ...data.named.slice(0, 3),
    ...values.named,
  ];
  const others = isFromEvent
    ? [...data.others.slice(0, 3), ...values.others, ...data.others]
    : [...data.others.slice(0, 1), ...values.others];
  const material = materialOf(session, target.nodeId);
  const isMaterial = material?.path[0] === target.path[0];
  // Beside material, a text is an instruction. That comes from the person, never from the event.
  const offered =
    material && !isMaterial && isMessage(slot)
      ? [...quoted, ...instructionChoices(session, target)]
      : [...(isMaterial ? materialChoices(session, target, words) : []), ...likely, ...others];
  const choices = [...new Set(offered)].slice(0, MAX_CHOICES);
  if (
    takesFields(session) &&
    !isTrigger &&
    (takesPerson(slot) || (!slot.schema["x-ref"] && fixedOptions(slot).length === 0))
  ) {
    const isByHand = guided.draft.trigger?.name === "manual";
    const label = isByHand ? "Ask for it at each run" : "Another field of the webhook";
    choices.splice(isByHand ? likely.length : choices.length, 0, { label, action: { do: "askBodyField", target } });
  }
  const unknown = wordsIn(words, "address").find(({ key }) => key.startsWith("#"));
  const isUnknown = unknown && slot.schema["x-ref"]?.endsWith(".channel") && values.named.length === 0;
  // Having been told, the person picks another in its place.
  if (isUnknown) mean(guided, target.nodeId, unknown.text);
  const needsForm = typeOf(slot.schema) === "object" || slot.schema.format === "date-time";
  const isRequired = callAt(session, target.nodeId)?.schema.required?.includes(target.path.join("."));
  if (!isRequired && inputAt(inputOf(guided, target.nodeId)!, target.path) && !/^\d+$/.test(target.path.at(-1)!))
    choices.push({ label: "Leave it out", action: { do: "unset", target } });
  const known = [...data.named, ...data.others].find(({ label }) => label.includes("›") && !label.includes(","));
  const example = known ? ownName(known) : takesFields(session) && "name";
  return {
    text: [
      isUnknown && `I found no channel called ${unknown.text}.`,
      `${callAt(session, target.nodeId)?.entry.title}: what should “${slot.title}” be?`,
      oneLine(slot.description, 200),
    ]
      .filter(Boolean)
      .join("\n"),
    hint:
      isMessage(slot) && example
        ? `Or type it, with any field in brackets: [${example}]`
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
