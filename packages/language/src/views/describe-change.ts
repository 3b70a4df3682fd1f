import type { Catalog } from "../catalog/catalog.ts";
import { findStep, findTrigger } from "../catalog/find.ts";
import type { Node, WorkflowTest } from "../tree/workflow.ts";
import { describeCondition } from "./describe-expression.ts";
import { describeInput, fieldAt, pathInWords } from "./describe-input.ts";
import { describeNode, describeTrigger } from "./describe-node.ts";
import type { Change, FieldChange } from "./diff.ts";
import { inputsOf, type Known } from "./labels.ts";
import { capitalize, listInWords, nameInWords } from "./words.ts";

/** One thing that differs within a change. A side is absent where it was not set, or has no short form. */
type ChangeDetail = { label: string; before?: string; after?: string };
export type ChangeInWords = {
  verb: "Added" | "Removed" | "Changed" | "Moved";
  subject: string;
  details: ChangeDetail[];
};

const SETTING_LABELS = {
  name: "The workflow’s name",
  description: "The description",
  eventName: "The event’s name",
  oneAtATime: "Which runs go one at a time",
  tests: "The saved tests",
};

const FIELD_LABELS: Record<string, string> = {
  name: "Result name",
  options: "Retries, time-out or connection",
  serves: "Requirements served",
  branches: "Conditions",
};

export function explainChange(change: Change, catalog: Catalog): ChangeInWords {
  switch (change.kind) {
    case "added":
    case "moved":
      return {
        verb: change.kind === "added" ? "Added" : "Moved",
        subject: describeNode(change.after, catalog),
        details: [],
      };
    case "removed":
      return { verb: "Removed", subject: describeNode(change.before, catalog), details: [] };
    case "changed": {
      const { before, after, fields } = change;
      const inputs = after.kind === "step" ? inputsOf(catalog, findStep(catalog, after.step), after.input) : undefined;
      const details = fields.map((field) =>
        "input" in field ? inputDetail(field, inputs) : nodeDetail(field.field, before, after, catalog),
      );
      return { verb: "Changed", subject: describeNode(after, catalog), details };
    }
    case "trigger": {
      const [before, after] = [describeTrigger(change.before, catalog), describeTrigger(change.after, catalog)];
      if (!change.before || !change.after)
        return { verb: change.after ? "Added" : "Removed", subject: change.after ? after : before, details: [] };
      const inputs = inputsOf(catalog, findTrigger(catalog, change.after.name), change.after.input);
      const details = change.fields.map((field) =>
        "input" in field ? inputDetail(field, inputs) : { label: capitalize(field.field) },
      );
      return {
        verb: "Changed",
        subject: "The trigger",
        details: before === after ? details : [{ label: "Starts", before, after }],
      };
    }
    case "setting": {
      const [before, after] = [change.before, change.after].map(describeSetting);
      const details = before === after ? [] : [{ label: capitalize(nameInWords(change.field)), before, after }];
      return { verb: "Changed", subject: SETTING_LABELS[change.field], details };
    }
  }
}

/** A change as one line of text. */
export function describeChange(change: Change, catalog: Catalog): string {
  const { verb, subject, details } = explainChange(change, catalog);
  const parts = details.map(({ label, before, after }) =>
    before === after ? label : `${label}: ${before ?? "not set"} → ${after ?? "not set"}`,
  );
  return `${verb}: ${subject}${parts.length > 0 ? ` (${parts.join("; ")})` : ""}`;
}

function inputDetail(
  { input, before, after }: Extract<FieldChange, { input: string }>,
  inputs: Known | undefined,
): ChangeDetail {
  const [was, is] = [before, after].map((value) => value && describeInput(fieldAt(inputs, input), value));
  const label = capitalize(pathInWords(inputs, input).join(" › "));
  return was === is ? { label } : { label, before: was, after: is };
}

function nodeDetail(field: string, before: Node, after: Node, catalog: Catalog): ChangeDetail {
  const label = FIELD_LABELS[field] ?? capitalize(nameInWords(field));
  const [was, is] = [before, after].map((node) => {
    const value = (node as Record<string, unknown>)[field];
    if (value === undefined) return undefined;
    if (typeof value !== "object") return String(value);
    if (node.kind === "if" && field === "branches")
      return node.branches.map(({ condition }) => describeCondition(condition)).join("; else ");
    return node.kind === "parallel" && field === "lanes"
      ? listInWords(node.lanes.map(({ name }) => name))
      : describeNode(node, catalog);
  });
  return was === is || field === "options" || field === "serves" ? { label } : { label, before: was, after: is };
}

function describeSetting(value: unknown): string | undefined {
  if (Array.isArray(value)) return listInWords((value as WorkflowTest[]).map(({ name }) => `“${name}”`)) || undefined;
  return typeof value === "string" ? `“${value}”` : undefined;
}
