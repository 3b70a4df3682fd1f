import {
  checkWorkflow,
  describeExpression,
  describeNode,
  inputAt,
  sameData,
  toExpression,
  TRIGGER_ID,
  walkNodes,
} from "@heddle/language";
import { positionOf } from "@heddle/language/edits/positions";
import { capitalize, choiceInWords, listInWords, nameInWords } from "@heddle/language/views/words";
import { allExpressions } from "../build/expressions.ts";
import { branchOn } from "./branches.ts";
import { inputOf, isFirstTime, namesRead } from "./draft.ts";
import { emptySettings, fixedOptions, slotAt } from "./slot.ts";
import type { GuidedChoice, GuidedQuestion, Session } from "./state.ts";
import { read } from "./unmet.ts";
import { mentions } from "./wording.ts";

/** A step that now needs a value which may be empty would fail the run. That may be right, so it is asked. */
export function askIfEmpty({ guided, catalog }: Session): GuidedQuestion | undefined {
  const { draft, base } = guided;
  for (const { code, nodeId = "", input = "" } of checkWorkflow(draft, catalog)) {
    const value = code === "maybe-empty" && inputOf(guided, nodeId) && inputAt(inputOf(guided, nodeId)!, input);
    const before = inputOf({ draft: base }, nodeId);
    if (
      !value ||
      value.kind !== "member" ||
      sameData(before && inputAt(before, input), value) ||
      !isFirstTime(guided, `${nodeId} ${input}`)
    )
      continue;
    const { node, siblings, index } = positionOf(draft, nodeId);
    const isRead = "name" in node && namesRead(draft).has(node.name ?? "");
    const ids = siblings.slice(index, isRead ? undefined : index + 1).map(({ id }) => id);
    const block = branchOn(value);
    return {
      text: `${capitalize(describeExpression(value))} can be empty, and “${describeNode(node, catalog)}” needs it. What should happen then?`,
      choices: [
        {
          label: ids.length > 1 ? "Skip that step and those after it" : "Skip that step",
          action: { do: "propose", first: [{ op: "wrap", ids, block }] },
        },
        { label: "Fail the run, so that I hear of it", action: { do: "propose" } },
      ],
      typed: { do: "hear" },
    };
  }
  return undefined;
}

/** A trigger that watches for changes fires on every edit, so "when it is won" would act again and again. */
export function askWhatToWatch(session: Session): GuidedQuestion | undefined {
  const { draft } = session.guided;
  if (!isFirstTime(session.guided, "watch")) return undefined;
  const { clauses, nodes } = read(session);
  const when = clauses[nodes.get(TRIGGER_ID)!.clause]?.text ?? "";
  const target = emptySettings(session)
    .map(({ key }) => ({ nodeId: TRIGGER_ID, path: [key] }))
    .find((each) => slotAt(session, each).isList && fixedOptions(slotAt(session, each)).length > 0);
  if (!target) return undefined;
  const branches = new Set(walkNodes(draft.steps).flatMap(({ id, kind }) => (kind === "if" ? [id] : [])));
  const tested = new Set(
    allExpressions(draft).flatMap(({ nodeId, expression }) =>
      branches.has(nodeId) && expression.kind === "member" ? [expression.property] : [],
    ),
  );
  const fields = fixedOptions(slotAt(session, target)).map(String);
  const likely = [
    ...fields.filter((field) => tested.has(field)),
    ...fields.filter((field) => !tested.has(field) && mentions(when, field)),
  ];
  const watching = (watched: string[]): GuidedChoice => ({
    label: `Only when the ${listInWords(
      watched.map((field) => nameInWords(choiceInWords(field, slotAt(session, target).schema))),
      "or",
    )} changes`,
    action: {
      do: "propose",
      first: [{ op: "update", id: TRIGGER_ID, input: target.path, value: toExpression(watched) }],
    },
  });
  return {
    text: "Which changes should start it?",
    hint: "Or type a field's name",
    choices: [
      ...likely.slice(0, 4).map((field) => watching([field])),
      ...(likely.length > 1 ? [watching(likely.slice(0, 4))] : []),
      { label: "Any change", detail: "It acts again after each later edit.", action: { do: "propose" } },
      { label: "Another field", action: { do: "askInput", target } },
    ],
    typed: { do: "typeInput", target },
  };
}
