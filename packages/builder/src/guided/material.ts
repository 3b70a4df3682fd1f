import {
  type Expression,
  findNode,
  findStep,
  inputAt,
  scopeAt,
  toExpression,
  TRIGGER_ID,
  walkExpression,
  walkNodes,
} from "@heddle/language";
import { capitalize, nameInWords } from "@heddle/language/views/words";
import { readFirstChoices } from "./data-choices.ts";
import { dataAt, member, rankData, typeOf } from "./data.ts";
import { callAt, inputOf, isFirstTime } from "./draft.ts";
import { fieldsAt, slotAt, takesAnything } from "./slot.ts";
import { type GuidedChoice, type GuidedQuestion, MAX_CHOICES, type Session, type Target } from "./state.ts";
import { phrasesFor, read, textOf } from "./unmet.ts";
import { keysOf } from "./wording.ts";

/** What a step that sends nothing works on, such as the text that AI sums up: its input that takes any value. */
export function materialOf(session: Session, nodeId: string): Target | undefined {
  const step = findStep(session.catalog, callAt(session, nodeId)?.entry.name ?? "");
  if (step?.effect !== "read") return undefined;
  const field = fieldsAt(session, { nodeId, path: [] }).find(({ schema }) => takesAnything(schema));
  return field && { nodeId, path: [field.key] };
}

/** Each earlier result and the event, whole, the latest first. */
function wholes({ guided: { draft, superseded }, catalog }: Session, nodeId: string): [string, Expression][] {
  return scopeAt(draft, catalog, nodeId)
    .filter((entry) => !superseded.includes(entry.nodeId))
    .toReversed()
    .flatMap(({ name, nodeId: source }): [string, Expression][] => {
      const whole: Expression = { kind: "name", name };
      if (source !== TRIGGER_ID) return [[`All of “${nameInWords(name)}”`, whole]];
      // A webhook's headers may hold a secret.
      if (draft.trigger?.name === "webhook") return [["All of the webhook's body", member(whole, "body", false)]];
      return draft.trigger?.name === "schedule" || draft.trigger?.name === "manual"
        ? []
        : [["All of the event", whole]];
    });
}

export function materialChoices(session: Session, target: Target, words: string): GuidedChoice[] {
  const texts = dataAt(session, target.nodeId).filter(({ schema }) => typeOf(schema) === "string" && !schema.format);
  const named = rankData(texts, words).named.map(({ label, expression }): [string, Expression] => [label, expression]);
  return [...wholes(session, target.nodeId).slice(0, 3), ...named].map(([label, value]) => ({
    label,
    action: { do: "set", target, value },
  }));
}

/** The part of the request that the step is there for, in the person's own words. */
export function instructionChoices(session: Session, target: Target): GuidedChoice[] {
  const { clauses, words } = read(session);
  const described = keysOf(callAt(session, target.nodeId)?.entry.description ?? "");
  const verb = words.find(({ key, clause }) => described.includes(key) && !clauses[clause]!.opensWithWhen);
  if (!verb) return [];
  const label = capitalize(session.guided.request.slice(verb.at, clauses[verb.clause]!.end).trim());
  return [{ label, action: { do: "set", target, value: toExpression(label) } }];
}

/** The checker does not ask for optional material, but "sum it up" with none would be made up from nothing. */
export function askForMaterial(session: Session): GuidedQuestion | undefined {
  const { guided } = session;
  for (const { id } of walkNodes(guided.draft.steps)) {
    const target = findNode(guided.base, id) ? undefined : materialOf(session, id);
    if (!target || inputAt(inputOf(guided, id)!, target.path)) continue;
    const readsData = walkExpression(inputOf(guided, id)!).some(({ kind }) => kind === "name");
    const words = textOf(phrasesFor(session, id));
    const choices = [
      ...materialChoices(session, target, words),
      ...readFirstChoices(session, target, slotAt(session, target), words),
    ];
    // A step that is added before it brings the question back.
    if (readsData || choices.length === 0 || !isFirstTime(guided, `${id} material ${wholes(session, id).length}`))
      continue;
    return {
      text: `${callAt(session, id)?.entry.title}: what should it work on? It sees nothing else.`,
      hint: "Or type a field's name",
      choices: [
        ...choices.slice(0, MAX_CHOICES - 1),
        { label: "Nothing", detail: "The instruction says it all.", action: { do: "goOn" } },
      ],
      typed: { do: "typeInput", target },
    };
  }
  return undefined;
}
