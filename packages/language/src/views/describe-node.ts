import type { Catalog, StepEntry, TriggerEntry } from "../catalog/catalog.ts";
import { findStep, findTrigger } from "../catalog/find.ts";
import type { Slot } from "../edits/edit.ts";
import { describeSchedule } from "../schedule/describe.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { constantValue } from "../tree/constants.ts";
import type { Expression, ObjectExpression } from "../tree/expression.ts";
import { inputAt } from "../tree/expressions.ts";
import type { Node, Trigger } from "../tree/workflow.ts";
import { isJsonObject, type JsonObject } from "../values/json.ts";
import { describeCondition, describeExpression } from "./describe-expression.ts";
import { describeFilters } from "./describe-filter.ts";
import { describeInput, fieldAt } from "./describe-input.ts";
import { inputsOf } from "./labels.ts";
import { capitalize, nameInWords } from "./words.ts";

type Entry = StepEntry | TriggerEntry;

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** What a node does, in one line. It comes from what runs, never from the node's title. */
export function describeNode(node: Node, catalog: Catalog): string {
  switch (node.kind) {
    case "step":
      return summarize(catalog, findStep(catalog, node.step), node.step, node.input).text;
    case "value":
      return `${node.variable ? "Start" : "Define"} “${nameInWords(node.name)}” as ${describePart(node.value)}`;
    case "assign":
      return `Set “${nameInWords(node.name)}” to ${describePart(node.value)}`;
    case "if":
      return node.branches[0] ? `If ${describeCondition(node.branches[0].condition)}` : "If";
    case "for":
      return `For each ${nameInWords(node.item)} in ${describePart(node.list)}`;
    case "each": {
      const pace = node.concurrency ? `${node.concurrency} at a time` : "several at a time";
      return `For each ${nameInWords(node.item)} in ${describePart(node.list)}, ${pace}`;
    }
    case "while":
      return constantValue(node.condition) === true
        ? "Keep repeating"
        : `Repeat while ${describeCondition(node.condition)}`;
    case "parallel":
      return "Do these at the same time";
    case "try":
      return "Try these steps";
    case "return":
      return node.value ? `Finish with ${describePart(node.value)}` : "Finish here";
    case "throw":
      return `Fail with ${describePart(node.message)}`;
    case "break":
      return "Leave the loop";
    case "continue":
      return "Skip to the next round";
  }
}

/** The canvas leaves `undefined` in a part that is not filled in yet. */
function describePart(part: Expression): string {
  return part.kind === "undefined" ? "…" : describeExpression(part);
}

/** The heading of one of a block's lists. */
export function describeSlot(node: Node, slot: Slot): string {
  if (slot === "otherwise") return "Otherwise";
  if (slot === "handler") return "If that fails";
  if (slot === "body") return node.kind === "try" ? "Try" : "Each round";
  if (node.kind === "parallel") return capitalize(nameInWords(node.lanes[slot]?.name ?? ""));
  const condition = node.kind === "if" ? node.branches[slot]?.condition : undefined;
  return slot > 0 && condition ? `Otherwise, if ${describeCondition(condition)}` : "Yes";
}

export function describeTrigger(trigger: Trigger | null, catalog: Catalog): string {
  return trigger ? summarizeTrigger(trigger, catalog).text : "No trigger yet";
}

/** An entry in words, and the inputs that those words already cover. */
export type Summary = { text: string; said: Set<string> };

export function summarizeTrigger(trigger: Trigger, catalog: Catalog): Summary {
  const schedule = trigger.name === "schedule" ? constantValue(trigger.input) : undefined;
  if (isJsonObject(schedule) && isSchedule(schedule)) {
    return {
      text: describeSchedule(schedule),
      said: new Set(["cron", "every", "at", "start", "timeZone", "stopAfter"]),
    };
  }
  const { text, said } = summarize(catalog, findTrigger(catalog, trigger.name), trigger.name, trigger.input);
  // A title, which stands in while inputs are missing, is not a clause.
  const isClause = said.size > 0 || text === findTrigger(catalog, trigger.name)?.summary;
  if (!isClause || /^(When|On|Every)\b/.test(text)) return { text, said };
  return { text: `When ${text.replace(/^(A|An|The)\b/, (article) => article.toLowerCase())}`, said };
}

export function summarize(catalog: Catalog, entry: Entry | undefined, name: string, input: ObjectExpression): Summary {
  const title = entry?.title ?? capitalize(nameInWords(name.replaceAll(".", " ")));
  const paths = Array.from(entry?.summary?.matchAll(PLACEHOLDER) ?? [], (match) => match[1]!);
  if (!entry?.summary || paths.some((path) => isBlank(inputAt(input, path)))) return { text: title, said: new Set() };
  const inputs = inputsOf(catalog, entry, input);
  const text = entry.summary.replace(PLACEHOLDER, (_, path: string) =>
    describeInput(fieldAt(inputs, path), inputAt(input, path)!, false),
  );
  const filters = describeFilters(inputs, input);
  return { text: capitalize(text) + filters.text, said: new Set([...paths, ...filters.keys]) };
}

/** A draft may hold a number where a text belongs. */
function isSchedule(input: JsonObject): input is Schedule {
  return [input.cron, input.every, input.at, input.start].every(
    (part) => part === undefined || typeof part === "string",
  );
}

function isBlank(value: Expression | undefined): boolean {
  return (
    !value || (value.kind === "literal" && value.value === "") || (value.kind === "array" && value.items.length === 0)
  );
}
