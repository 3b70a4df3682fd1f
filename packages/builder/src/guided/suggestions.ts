import { describeNode, findApp, findNode, firstOfEach, inputAt, TRIGGER_ID, walkNodes } from "@heddle/language";
import { ancestorsOf } from "@heddle/language/edits/positions";
import { listInWords } from "@heddle/language/views/words";
import { spansFor } from "./amounts.ts";
import { conditioned } from "./branches.ts";
import { conditionOn, failureChoices, subjects } from "./conditions.ts";
import { isNumeric, optionsOf, ownName, rankData, typeOf } from "./data.ts";
import { callAt, inputOf } from "./draft.ts";
import { entryChoice, stepsByClause } from "./find.ts";
import { valueChoices } from "./value-choices.ts";
import { speaksOfTime } from "./schedule.ts";
import { fieldsAt, fixedOptions, isMessage, slotAt } from "./slot.ts";
import type { Datum, GuidedChoice, Session, Target } from "./state.ts";
import { phrasesFor, rest, textOf, unmetClauses } from "./unmet.ts";
import { DAYS, mentions, namesOption, overlap, prose, withVerbs, wordsIn } from "./wording.ts";

const MAX_OF_A_KIND = 3;
const DAYS_BY_WORD: Record<string, string[]> = { weekend: DAYS.slice(5), weekday: DAYS.slice(0, 5) };

/** A node's inputs, and the fields of those that are objects. */
function targetsOf(session: Session, parent: Target): Target[] {
  return fieldsAt(session, parent)
    .filter(({ schema }) => !schema["x-advanced"] && schema.format !== "json-schema")
    .flatMap(({ key }) => {
      const target = { ...parent, path: [...parent.path, key] };
      return parent.path.length === 0 && slotAt(session, target).schema.properties
        ? targetsOf(session, target)
        : [target];
    });
}

/** The inputs that the request names, by a value or by their title. The checker never asks for an optional one. */
export async function suggestedInputs(session: Session, nodeId: string): Promise<GuidedChoice[]> {
  const { guided, catalog } = session;
  const words = textOf(phrasesFor(session, nodeId));
  const input = inputOf(guided, nodeId);
  const call = callAt(session, nodeId);
  if (!input || !call || words === "" || call.entry.name === "schedule") return [];
  const node = findNode(guided.draft, nodeId);
  const detail = node ? `In “${describeNode(node, catalog)}”.` : "In the trigger.";
  // A value that is there already gives way only to a later message.
  const mayChange = guided.settled.length > 0 || inputOf({ draft: guided.base }, nodeId) !== undefined;
  const offers = targetsOf(session, { nodeId, path: [] }).map(async (target): Promise<GuidedChoice[]> => {
    const present = inputAt(input, target.path);
    const slot = slotAt(session, target);
    const isAudience =
      node !== undefined && (slot.schema["x-role"] === "recipient" || slot.schema["x-role"] === "place");
    if ((present && !mayChange && !isAudience) || call.entry.variants?.by === target.path[0]) return [];
    const isTitled = (!present || mayChange) && mentions(prose(words), slot.title);
    const isListed = fixedOptions(slot).length > 0 || (target.path.length === 1 && slot.schema["x-ref"] !== undefined);
    const isAddressed = present !== undefined && (slot.schema["x-role"] === "recipient" || isMessage(slot));
    const { named } = isListed || isAddressed ? await valueChoices(session, target, slot, words) : { named: [] };
    const values = named
      .filter(({ label }) => !isMessage(slot) || wordsIn(words, "quote").some(({ key }) => key === label.toLowerCase()))
      .slice(0, 2);
    if (values.length === 0)
      return isTitled ? [{ label: `Set “${slot.title}”`, detail, action: { do: "askInput", target } }] : [];
    return values.flatMap(({ label, action }): GuidedChoice[] => [
      ...(present?.kind === "array" && action.do === "set" && action.value.kind === "array"
        ? [
            {
              label: `Add “${label}” to “${slot.title}”`,
              detail,
              action: { ...action, value: { ...present, items: [...present.items, ...action.value.items] } },
            },
          ]
        : []),
      ...(present && !mayChange
        ? []
        : [{ label: `${present ? "Change" : "Set"} “${slot.title}” to “${label}”`, detail, action }]),
      ...(present && isAudience && !slot.isList && action.do === "set"
        ? [{ label: `Do the same for ${label}`, detail, action: { ...action, do: "copyStep" as const } }]
        : []),
    ]);
  });
  return (await Promise.all(offers)).flat();
}

/** A team's or a priority's name has no list of its own, but its app can look the names up. */
async function withLookedUpOptions(session: Session, datum: Datum): Promise<Datum> {
  const { expression } = datum;
  if (expression.kind !== "member" || expression.property !== "name" || expression.object.kind !== "member")
    return datum;
  const app = findApp(session.catalog, callAt(session, datum.source ?? "")?.entry.name ?? "");
  const wanted = `${app?.name}.${expression.object.property}`;
  if (!app?.lookups.some(({ name }) => name === wanted)) return datum;
  const examples = (await session.tools.options(wanted, "")).map(({ name }) => name);
  return { ...datum, schema: { ...datum.schema, examples } };
}

/** The sets of options that may be meant. A word of one names it too: "won" is "Closed Won", and "closes" may be. */
function optionsNamed(datum: Datum, words: string, days: string[]): string[][] {
  const options = optionsOf(datum);
  const whole = options.filter((option) => days.includes(option) || namesOption(words, option));
  if (whole.length > 0) return [whole];
  const sharing = wordsIn(words, "plain").map(({ text }) =>
    options.filter((option) => mentions(withVerbs(option), text)),
  );
  const sure = [...new Set(sharing.filter((found) => found.length === 1).flat())];
  if (sure.length > 0) return [sure];
  const pair = sharing.find((found) => found.length === 2);
  return pair ? [...pair.map((option) => [option]), pair] : [];
}

function conditionsOn(datum: Datum, words: string, isNegated: boolean): GuidedChoice[] {
  const name = ownName(datum) === "Name" ? datum.label.split(" › ").at(-2)! : ownName(datum);
  const lead = datum.within ? `Only the ${ownName(datum.within).toLowerCase()} whose ${name}` : `Only when ${name}`;
  const calendar = wordsIn(words, "calendar").map(({ key }) => key);
  const days = calendar.flatMap((key) => DAYS_BY_WORD[key] ?? key);
  const exact = optionsNamed(datum, words, days).flatMap((options): GuidedChoice[] => {
    const listed = listInWords(
      options.map((option) => `“${option}”`),
      "or",
    );
    const means = `${options.some((option) => days.includes(option)) ? calendar.join(" ") : ""} ${options.length > 1 ? "or" : ""}`;
    return (isNegated ? (["!==", "==="] as const) : (["==="] as const)).map((comparison) => ({
      label: `${lead} is ${comparison === "!==" ? "not " : ""}${listed}`,
      action: { do: "condition", condition: conditionOn(datum, comparison, options, means) },
    }));
  });
  if (exact.length > 0) return exact;
  const hasNumber = wordsIn(words, "number").length > 0;
  const isMeant = isNumeric(datum.schema)
    ? hasNumber &&
      (overlap(name, prose(words)) > 0 ||
        spansFor(name, words).length > 0 ||
        (name === "Amount" && /[$€£]|\d[km]\b|\d,?\d{3}/i.test(words)))
    : typeOf(datum.schema) === "array"
      ? isNegated && datum.source !== TRIGGER_ID
      : mentions(prose(words), name) && (isNegated || optionsOf(datum).length > 0);
  return isMeant ? [{ label: `${lead}…`, action: { do: "subject", datum } }] : [];
}

/** Conditions that the request seems to hold and the draft does not: a value's option or its name is still not met. */
async function suggestedConditions(session: Session): Promise<GuidedChoice[]> {
  const { named, others } = rankData(subjects(session), rest(session));
  const data = await Promise.all([...named, ...others].map((datum) => withLookedUpOptions(session, datum)));
  return unmetClauses(session).flatMap((phrases) => {
    const isNegated = phrases.some(({ words }) => words.some(({ key }) => key === "not"));
    const found = data.flatMap((datum) => conditionsOn(datum, textOf(phrases), isNegated));
    // The nearest field of each name stands for the rest, such as its previous value.
    const nearest = firstOfEach(found, ({ label }) => label);
    const exact = nearest.filter(({ action }) => action.do === "condition");
    return [
      ...exact.slice(0, MAX_OF_A_KIND),
      ...nearest
        .filter(({ action }) => action.do !== "condition")
        .slice(0, exact.length > 0 ? Number(/\d/.test(textOf(phrases))) : 2),
    ];
  });
}

function suggestedSteps(session: Session): GuidedChoice[] {
  return stepsByClause(session).flatMap(({ isUntouched, found }) =>
    found
      .slice(0, isUntouched ? 2 : 1)
      .map((each) => entryChoice(session, each, "step"))
      .map((choice) => ({ ...choice, label: `Add “${choice.label}”` })),
  );
}

/** The branch around the step in hand, if its other side is still empty. */
export function openBranch(session: Session): string | undefined {
  const id = conditioned(session);
  const [parent] = id === null ? [] : ancestorsOf(session.guided.draft, id);
  return parent?.kind === "if" && parent.otherwise.length === 0 ? parent.id : undefined;
}

/** What could meet the words of the request that nothing meets yet. */
export async function suggestions(session: Session): Promise<GuidedChoice[]> {
  const { draft, current } = session.guided;
  const words = rest(session);
  const ids = new Set([current ?? TRIGGER_ID, ...walkNodes(draft.steps).map(({ id }) => id), TRIGGER_ID]);
  const [conditions, ...inputs] = await Promise.all([
    suggestedConditions(session),
    ...[...ids].map((id) => suggestedInputs(session, id)),
  ]);
  const isRetimed =
    draft.trigger?.name === "schedule" &&
    (wordsIn(words, "calendar").length > 0 || session.guided.settled.length > 0) &&
    speaksOfTime(session, prose(words));
  const settings = inputs.flat();
  return [
    ...settings.filter(({ action }) => action.do !== "askInput").slice(0, MAX_OF_A_KIND),
    ...(isRetimed ? [{ label: "Change when it runs", action: { do: "findRepeat" as const } }] : []),
    ...failureChoices(session),
    ...suggestedSteps(session).slice(0, MAX_OF_A_KIND),
    ...conditions.slice(0, MAX_OF_A_KIND + 1),
    ...settings.filter(({ action }) => action.do === "askInput").slice(0, 2),
  ];
}
