import {
  checkWorkflow,
  describeNode,
  type Diagnostic,
  type Expression,
  findNode,
  inputAt,
  mapNodes,
  sameData,
  toExpression,
  TRIGGER_ID,
} from "@heddle/language";
import { mapOwnExpressions } from "@heddle/language/edits/references";
import { askInput } from "./ask-input.ts";
import { callAt, edit, inputOf } from "./draft.ts";
import { askTrigger } from "./find.ts";
import { removal, replacements } from "./menu.ts";
import { slotAt } from "./slot.ts";
import { again, type GuidedChoice, type GuidedQuestion, type Session } from "./state.ts";

/** The checker cannot see that a channel is gone, so such a finding stands until its input is changed. */
function unmendedNames({ guided }: Session): Diagnostic[] {
  return guided.drift.filter(({ code, nodeId = "", input = "" }) => {
    const [before, now] = [inputOf({ draft: guided.base }, nodeId), inputOf(guided, nodeId)];
    return code === "unresolved" && before && now && sameData(inputAt(before, input), inputAt(now, input));
  });
}

/** The first thing that is empty or wrong. An input that decides the others' shape comes before them. */
export function firstFault(session: Session): Diagnostic | undefined {
  const errors = checkWorkflow({ ...session.guided.draft, loose: [] }, session.catalog).filter(
    ({ severity, nodeId }) => severity === "error" && nodeId,
  );
  const isDecisive = ({ nodeId, input }: Diagnostic): boolean =>
    input !== undefined && callAt(session, nodeId!)?.entry.variants?.by === input;
  const error = errors.find(isDecisive) ?? errors[0];
  if (!error) return unmendedNames(session)[0];
  // Drift's own finding says what changed, in plainer words.
  const same = session.guided.drift.filter(
    ({ code, nodeId, input }) => code === error.code && nodeId === error.nodeId && input === error.input,
  );
  return same.length === 1 ? { ...error, message: same[0]!.message } : error;
}

/** For a step that is gone from its system, or a condition on a field that is. */
async function askAboutNode(session: Session, nodeId: string, problem: string): Promise<GuidedQuestion> {
  const { guided, catalog } = session;
  const node = findNode(guided.draft, nodeId);
  if (!node) return again(problem, await askTrigger(session));
  guided.current = nodeId;
  function isBroken(test: Expression): boolean {
    const steps = mapNodes(guided.draft.steps, (each) =>
      each.id === nodeId ? mapOwnExpressions(each, () => test) : each,
    );
    return checkWorkflow({ ...guided.draft, steps }, catalog).some(
      (found) => found.nodeId === nodeId && found.severity === "error",
    );
  }
  const choices: GuidedChoice[] = [
    ...replacements(node).filter(({ action }) => action.do === "replaceCondition" && isBroken(action.part)),
    removal(node),
    { label: "Stop here", detail: "It can also be mended on the canvas.", action: { do: "stop" } },
  ];
  return {
    text: `${problem}\nWhat should happen to “${describeNode(node, catalog)}”?`,
    choices,
    typed: { do: "goOn" },
  };
}

/** Returns nothing when it could mend the fault without asking. */
export async function askAboutFault(session: Session, fault: Diagnostic): Promise<GuidedQuestion | undefined> {
  const { nodeId = TRIGGER_ID, input, code, message, suggestions = [] } = fault;
  if (input === undefined || !callAt(session, nodeId)) return askAboutNode(session, nodeId, message);
  const target = { nodeId, path: input.split(".") };
  if (code === "unknown-input") {
    const choices = suggestions.map((key): GuidedChoice => ({
      label: `Put it in “${key}”`,
      action: { do: "moveInput", target, key },
    }));
    choices.push({ label: "Leave it out", action: { do: "unset", target } });
    return { text: `${message}\nWhat should happen to its value?`, choices, typed: { do: "goOn" } };
  }
  if (code === "unknown-name")
    return again("What it used is no longer there at this point.", await askInput(session, target));
  if (code !== "missing-input")
    return again(message, await askInput(session, target, suggestions.join(", ") || undefined));
  const { schema, isList } = slotAt(session, target);
  if (isList || !schema.required?.length) return askInput(session, target);
  // The checker then names the fields that the object needs, one by one.
  edit(session.guided, { op: "update", id: nodeId, input: target.path, value: toExpression({}) });
  return undefined;
}
