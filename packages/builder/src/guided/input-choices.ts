import { type Expression, findStep, type Json, printField, toExpression, TRIGGER_ID } from "@heddle/language";
import { searchCatalog } from "@heddle/language/search/search-catalog";
import { rankTexts } from "@heddle/language/search/text-index";
import { listInWords } from "@heddle/language/views/words";
import { stepNames } from "../discover/relevant.ts";
import { addressesIn } from "../guards/evidence.ts";
import { asText, dataInScope, guessedBodyFields, isNumeric, ownName, typeOf } from "./data.ts";
import { fitted, fixedOptions, isMessage, labelOf, type Slot } from "./slot.ts";
import type { Datum, GuidedChoice, Session, Target } from "./state.ts";
import { dictatedIn, mentions, overlap, quotedIn } from "./wording.ts";

const MAX_LISTED_VALUES = 8;
const WEB_ADDRESS = /https?:\/\/\S*[^\s.,;)]/g;
const PROPER_NAME = /(?<=\p{Ll} )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*/gu;
/** Lookups of people also take an email address. */
const PEOPLE = /\.(user|approver)$/;

function suits({ schema, label }: Datum, { schema: wanted, variants }: Slot): boolean {
  const lookup = wanted["x-ref"];
  if (lookup && schema["x-ref"] === lookup) return true;
  if (lookup ? PEOPLE.test(lookup) : wanted["x-role"] === "recipient" || wanted.format === "email") {
    return typeOf(schema) === "string" && (schema.format === "email" || /mail/i.test(label));
  }
  if (lookup) return typeOf(schema) === "string" && mentions(label, `${lookup.split(".")[1]} id`);
  if (wanted.enum || variants.length > 0 || (wanted.format && wanted.format !== schema.format)) return false;
  return typeOf(wanted) === undefined || typeOf(schema) === typeOf(wanted) || (isNumeric(wanted) && isNumeric(schema));
}

/** When the request names several values, or something that has a few, one message that holds them all. */
function allNamed(data: Datum[], words: string): { label: string; value: Expression }[] {
  const single = data.filter((datum) => typeOf(datum.schema) !== "array");
  const named = single.filter((datum) => mentions(words, ownName(datum)));
  const parts = single.filter(({ label }) => mentions(words, label.split("›").slice(1, -1).at(-1) ?? ""));
  const distinct = [...Map.groupBy(named.length > 1 ? named : parts, ownName).values()].map(([nearest]) => nearest!);
  if (distinct.length < 2 || distinct.length > MAX_LISTED_VALUES) return [];
  const lines = distinct.flatMap((datum, at) => [`${at > 0 ? "\n" : ""}${ownName(datum)}: `, asText(datum)[0]!.value]);
  return [{ label: listInWords(distinct.map(ownName)), value: { kind: "template", parts: lines } }];
}

export function dataChoices(session: Session, target: Target, slot: Slot, words: string): GuidedChoice[] {
  if (target.nodeId === TRIGGER_ID) return [];
  const choice = ({ label, value }: { label: string; value: Expression }, bodyField?: string): GuidedChoice => ({
    label,
    detail: printField(value),
    action: { do: "set", target, value: fitted(slot, value), bodyField },
  });
  const guessed =
    isMessage(slot) || isNumeric(slot.schema) ? guessedBodyFields(session, typeOf(slot.schema) ?? "string", words) : [];
  const known = dataInScope(session, target.nodeId, `${words} ${slot.title}`);
  if (!isMessage(slot)) {
    return [...guessed, ...known]
      .filter((datum) => suits(datum, slot))
      .map(({ label, expression, bodyField }) => choice({ label, value: expression }, bodyField));
  }
  const isReadable = (datum: Datum): boolean => typeOf(datum.schema) !== "boolean" && !/\bid$/i.test(datum.label);
  const data = [...guessed, ...known.filter(isReadable), ...known.filter((datum) => !isReadable(datum))];
  return [
    ...allNamed(known, words).map((form) => choice(form)),
    ...data.flatMap((datum) => asText(datum).map((form) => choice(form, datum.bodyField))),
  ];
}

/** "Email me the weather" picks the email first, so its message may need a step before it. */
export function readFirstChoices({ guided, catalog }: Session, target: Target, slot: Slot): GuidedChoice[] {
  if (!isMessage(slot) || !slot.schema["x-multiline"] || guided.wish.trim() === "") return [];
  const used = stepNames(guided.draft);
  return searchCatalog(catalog, guided.wish, { kind: "step", limit: 2 })
    .filter(
      ({ entry, app }) =>
        findStep(catalog, entry.name)?.effect === "read" &&
        !used.includes(entry.name) &&
        overlap(`${app.title} ${entry.title}`, guided.wish) > 0,
    )
    .slice(0, 1)
    .map(({ entry, app }) => ({
      label: `The result of “${entry.title}”`,
      detail: "Adds that step first.",
      app: app.name,
      action: { do: "stepBefore", name: entry.name, nodeId: target.nodeId },
    }));
}

/** Values that stand whole in the request: addresses, quoted text, names of places and numbers. */
function saidValues({ guided: { request, rest }, person }: Session, slot: Slot): Json[] {
  const { schema } = slot;
  const emails = addressesIn(request).filter((address) => address.includes("@"));
  if (schema.format === "email" || schema["x-role"] === "recipient") return [...emails, person.email];
  if (schema.format === "uri" || schema["x-sink"] === "url") return request.match(WEB_ADDRESS) ?? [];
  if (isNumeric(schema))
    return (rest.match(/\d[\d,]*(?:\.\d+)?/g) ?? []).map((digits) => Number(digits.replaceAll(",", "")));
  if (schema["x-role"] === "place") return [...quotedIn(request), ...(request.match(PROPER_NAME) ?? [])];
  return isMessage(slot) ? [...quotedIn(request), ...dictatedIn(request)] : [];
}

export async function valueChoices(
  session: Session,
  target: Target,
  slot: Slot,
  words: string,
): Promise<GuidedChoice[]> {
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
