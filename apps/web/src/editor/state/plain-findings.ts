import {
  describeExpression,
  describeFinding,
  describeRepair,
  expressionsOf,
  labelledNode,
  sameData,
  walkExpression,
} from "@heddle/language";
import type { Catalog, Diagnostic, Expression, Node, Repair, Workflow } from "@heddle/language";
import { editsReplacing } from "@heddle/language/check/place";
import { positionsOf } from "@heddle/language/edits/positions";
import { readsIn } from "@heddle/language/views/describe-failure";
import { capitalize } from "@heddle/language/views/words";
import { binary, literal } from "@/forms/expressions";

/** The commonest findings, worded by what the forms show instead of by the code. */
export function inPlainWords(found: Diagnostic, workflow: Workflow, catalog: Catalog): Diagnostic {
  if (found.code === "maybe-empty") return aboutMissingValue(found, workflow, catalog);
  const retitled = (repair: Repair): Repair => ({ ...repair, title: describeRepair(repair, found, workflow, catalog) });
  return (
    aboutTypedText(found) ?? {
      ...found,
      message: describeFinding(found, workflow, catalog),
      fix: found.fix && retitled(found.fix),
      choices: found.choices?.map(retitled),
    }
  );
}

/** What is typed where a number belongs is kept as text. So is a condition's value that is still empty. */
function aboutTypedText(found: Diagnostic): Diagnostic | undefined {
  const text = / (?:but|and) "([^"]*)" is .*Number\(value\)\.$/.exec(found.message)?.[1];
  if (text === undefined || found.fix) return undefined;
  return { ...found, message: text ? `“${text}” is not a number. Write one such as 1250.50.` : "Fill in the number." };
}

function labelledRead(read: Expression, workflow: Workflow, catalog: Catalog, nodeId: string): Expression {
  const node = labelledNode(workflow, catalog, nodeId);
  return readsIn(node).find((other) => sameData(other, read)) ?? read;
}

/** The checker's advice on missing values is about code. The canvas has its own ways to follow it. */
function aboutMissingValue(found: Diagnostic, workflow: Workflow, catalog: Catalog): Diagnostic {
  const { subject, nodeId = "" } = found;
  if (!subject) return found;
  const advice = "Click the data to say what to use instead, or check it in a branch first.";
  const message = `${capitalize(describeExpression(labelledRead(subject, workflow, catalog, nodeId)))} may be missing, which would stop the run here. ${advice}`;
  const positions = positionsOf(workflow);
  const node = positions.get(nodeId)?.node;
  const parts = node ? expressionsOf(node).flatMap((root) => [...walkExpression(root)]) : [];
  const choices: Diagnostic["choices"] = [];
  if (parts.some((part) => part.kind === "template" && part.parts.includes(subject))) {
    choices.push({
      title: "Leave a blank there",
      edits: editsReplacing(workflow, node, subject, binary(subject, "??", literal(""))),
    });
  }
  // Inside a branch, a named result would be out of reach of the later steps that use it.
  if (node?.kind === "step" && !node.name) {
    const block: Node = {
      id: `g${positions.size}${nodeId}`,
      kind: "if",
      branches: [{ condition: subject, body: [] }],
      otherwise: [],
    };
    choices.push({ title: "Skip this step when it is empty", edits: [{ op: "wrap", ids: [nodeId], block }] });
  }
  return { ...found, message, choices };
}
