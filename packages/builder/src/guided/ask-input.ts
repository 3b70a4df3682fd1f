import {
  type Expression,
  type Json,
  type JsonSchema,
  printField,
  schemaAtPath,
  stringifyJson,
  toExpression,
  TRIGGER_ID,
} from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import { capitalize, nameInWords } from "@heddle/language/views/words";
import { oneLine } from "../discover/render-schema.ts";
import { addressesIn } from "../guards/evidence.ts";
import { asText, dataInScope, guessedBodyFields, isNumeric, plainSchema, startsByWebhook, typeOf } from "./data.ts";
import { callAt } from "./draft.ts";
import { type Datum, type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session, type Target } from "./state.ts";

/** An input as a question sees it. For a list, `schema` is that of one item. */
export type Slot = { title: string; description: string; schema: JsonSchema; isList: boolean; variants: string[] };

const QUOTED = /"([^"]+)"|“([^”]+)”/g;
const WEB_ADDRESS = /https?:\/\/\S*[^\s.,;)]/g;

export function slotAt(session: Session, { nodeId, path }: Target): Slot {
  const call = callAt(session, nodeId);
  const root = call?.schema ?? {};
  const whole = plainSchema(schemaAtPath(root, path) ?? {}, root).schema;
  const isList = typeOf(whole) === "array";
  const name = path.findLast((key) => !/^\d+$/.test(key)) ?? "";
  const { variants } = call?.entry ?? {};
  return {
    title: whole.title ?? capitalize(nameInWords(name)),
    description: whole.description ?? "",
    schema: isList ? { "x-role": whole["x-role"], ...plainSchema(whole.items ?? {}, root).schema } : whole,
    isList,
    variants: variants?.by === path.join(".") ? Object.keys(variants.cases) : [],
  };
}

export const isProse = ({ schema }: Slot): boolean =>
  typeOf(schema) === "string" &&
  !schema.enum &&
  !schema.format &&
  !schema.pattern &&
  !schema["x-ref"] &&
  !schema["x-role"];

export const fitted = ({ isList }: Slot, value: Expression): Expression =>
  isList ? { kind: "array", items: [value] } : value;

export function fixedOptions({ schema, variants }: Slot): Json[] {
  if (typeOf(schema) === "boolean") return [true, false];
  return (variants.length > 0 ? variants : (schema.enum ?? schema.examples ?? [])).filter((option) => option !== null);
}

export const labelOf = (value: Json): string =>
  typeof value === "string" ? value : typeof value === "boolean" ? (value ? "Yes" : "No") : stringifyJson(value);

function suits({ schema, label }: Datum, slot: Slot): boolean {
  const wanted = slot.schema;
  if (wanted["x-ref"] && schema["x-ref"] === wanted["x-ref"]) return true;
  if (wanted["x-role"] === "recipient")
    return typeOf(schema) === "string" && (schema.format === "email" || /mail/i.test(label));
  if (wanted["x-ref"] || wanted.enum || slot.variants.length > 0) return false;
  if (wanted.format && wanted.format !== schema.format) return false;
  return typeOf(wanted) === undefined || typeOf(schema) === typeOf(wanted) || (isNumeric(wanted) && isNumeric(schema));
}

function dataChoices(session: Session, target: Target, slot: Slot, words: string): GuidedChoice[] {
  if (target.nodeId === TRIGGER_ID) return [];
  const type = typeOf(slot.schema) ?? "string";
  const known = dataInScope(session, target.nodeId, `${words} ${slot.title}`);
  const guessed = isProse(slot) || isNumeric(slot.schema) ? guessedBodyFields(session, type) : [];
  const choices = [...guessed, ...known].flatMap((datum): GuidedChoice[] => {
    // An id must be there, so a message's fallback would only hide that it is not.
    const forms =
      isProse(slot) && !/\bids?\b/i.test(slot.title)
        ? asText(datum)
        : suits(datum, slot)
          ? [{ label: datum.label, value: datum.expression }]
          : [];
    return forms.map(({ label, value }) => ({
      label,
      detail: printField(value),
      action: { do: "set", target, value: fitted(slot, value), bodyField: datum.bodyField },
    }));
  });
  return choices;
}

/** Values that stand whole in the request: addresses, quoted text and numbers. */
function saidValues({ guided, person }: Session, slot: Slot): Json[] {
  const { schema } = slot;
  const emails = addressesIn(guided.request).filter((address) => address.includes("@"));
  if (schema.format === "email" || (schema["x-role"] === "recipient" && !schema["x-ref"]))
    return [...emails, person.email];
  if (schema.format === "uri" || schema["x-sink"] === "url") return guided.request.match(WEB_ADDRESS) ?? [];
  if (isNumeric(schema))
    return (guided.rest.match(/\d[\d,]*(?:\.\d+)?/g) ?? []).map((digits) => Number(digits.replaceAll(",", "")));
  return isProse(slot) || schema["x-role"] === "place"
    ? Array.from(guided.request.matchAll(QUOTED), (match) => match[1] ?? match[2]!)
    : [];
}

async function valueChoices(session: Session, target: Target, slot: Slot, words: string): Promise<GuidedChoice[]> {
  const set = (label: string, value: Expression, detail?: string): GuidedChoice => ({
    label,
    detail,
    action: { do: "set", target, value: fitted(slot, value) },
  });
  const lookup = slot.schema["x-ref"];
  if (lookup) {
    const options = rankTexts(await session.tools.options(lookup, ""), words, ({ name }) => ({ title: name }));
    return options.map(({ id, name, detail }) => set(name, { kind: "named", name, id }, detail));
  }
  const values = [
    ...rankTexts(fixedOptions(slot), words, (value) => ({ title: labelOf(value) })),
    ...saidValues(session, slot),
  ];
  return values.map((value) =>
    set(labelOf(value), toExpression(value), value === session.person.email ? "You" : undefined),
  );
}

/** Which field of an object input to fill in, or which input of a step. */
export function askWhichInput(session: Session, target: Target, words: string): GuidedQuestion {
  const root = callAt(session, target.nodeId)?.schema ?? {};
  const { properties = {} } = plainSchema(schemaAtPath(root, target.path) ?? {}, root).schema;
  const fields = Object.entries(properties).map(([key, { title, description }]) => ({
    key,
    label: title ?? capitalize(nameInWords(key)),
    description,
  }));
  return {
    text: "Which field?",
    hint: "Or search for another",
    choices: rankTexts(fields, words, ({ key, label }) => ({ title: `${label} ${key}` }))
      .slice(0, MAX_CHOICES + 3)
      .map(({ key, label, description }) => ({
        label,
        detail: description && oneLine(description, 120),
        action: { do: "askInput", target: { ...target, path: [...target.path, key] } },
      })),
    typed: { do: "findInput", target },
  };
}

export async function askInput(session: Session, target: Target, words = session.guided.rest): Promise<GuidedQuestion> {
  const slot = slotAt(session, target);
  if (slot.schema.properties && !slot.isList) return askWhichInput(session, target, words);
  const values = await valueChoices(session, target, slot, words);
  const data = dataChoices(session, target, slot, words);
  const choices = [...values.slice(0, MAX_CHOICES - Math.min(data.length, 2)), ...data].slice(0, MAX_CHOICES);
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
      isProse(slot) && data[0]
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
