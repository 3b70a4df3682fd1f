import { checkWorkflow, type Expression, type Json, parseExpression, parseField, toExpression } from "@heddle/language";
import { askAboutName, lookUp } from "../build/names.ts";
import { askInput } from "./ask-input.ts";
import { fitted, fixedOptions, labelOf, type Slot, slotAt } from "./slot.ts";
import { account } from "./wording.ts";
import { isNumeric, typeOf } from "./data.ts";
import { declareBodyField, edit } from "./draft.ts";
import { again, type GuidedQuestion, type Session, type Target } from "./state.ts";

/** Sets an input, unless the checker refuses the value: then the question is asked again, with the reason. */
export async function setInput(
  session: Session,
  target: Target,
  value: Expression,
  bodyField?: string,
): Promise<GuidedQuestion | undefined> {
  const { guided, catalog } = session;
  const before = guided.draft;
  const slot = slotAt(session, target);
  if (bodyField !== undefined) declareBodyField(guided, bodyField, { type: typeOf(slot.schema) ?? "string" });
  edit(guided, { op: "update", id: target.nodeId, input: target.path, value });
  const path = target.path.join(".");
  const refusal = checkWorkflow(guided.draft, catalog).find(
    ({ severity, code, nodeId, input }) =>
      severity === "error" &&
      code !== "missing-input" &&
      nodeId === target.nodeId &&
      `${input}.`.startsWith(`${path}.`),
  );
  if (refusal) {
    guided.draft = before;
    return again(refusal.message, await askInput(session, target));
  }
  const [chosen] = value.kind === "array" ? value.items : [value];
  if (chosen?.kind === "named") account(guided, `${chosen.name} ${slot.title}`);
  else if (chosen?.kind === "literal" && fixedOptions(slot).length > 0) account(guided, String(chosen.value));
  return undefined;
}

/** Reads "50,000" as a number, and anything else as it is typed. */
export function readNumber(text: string): number | undefined {
  const digits = text
    .trim()
    .replace(/^[$€£]\s*/, "")
    .replace(/[, ](?=\d{3}(?!\d))/g, "");
  return /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : undefined;
}

function readValue(slot: Slot, text: string): Expression | string {
  const option = fixedOptions(slot).find((each) => labelOf(each).toLowerCase() === text.toLowerCase());
  if (option !== undefined) return toExpression(option);
  if (isNumeric(slot.schema) && readNumber(text) !== undefined) return toExpression(readNumber(text));
  const isData = slot.schema.format === "code" || (typeOf(slot.schema) !== "string" && /^(\[|\{(?!\{))/.test(text));
  const { expression, diagnostics } = isData ? parseExpression(text) : parseField(text);
  return expression ?? diagnostics[0]?.message ?? "That could not be read.";
}

/** Takes a typed answer, or a form's value. */
export async function typeInput(
  session: Session,
  target: Target,
  text: string,
  value: Json | undefined,
): Promise<GuidedQuestion | undefined> {
  if (value !== undefined && typeof value !== "string") return setInput(session, target, toExpression(value));
  const slot = slotAt(session, target);
  const lookup = slot.schema["x-ref"];
  if (lookup && !text.includes("{{")) {
    const found = await lookUp(session.tools, lookup, text);
    const [option] = found.kind === "one" ? found.options : [];
    if (option) return setInput(session, target, fitted(slot, { kind: "named", name: option.name, id: option.id }));
    if (slot.schema["x-role"] === "recipient" && /^\S+@\S+$/.test(text))
      return setInput(session, target, fitted(slot, toExpression(text)));
    // With nothing to ask yet, publishing looks the name up.
    if (found.kind === "failed") return setInput(session, target, fitted(slot, { kind: "named", name: text }));
    const { options, ...question } = askAboutName({ lookup, name: text, found }, session.catalog);
    const choices = options.map(({ id, name, detail }) => ({
      label: name,
      detail,
      action: { do: "set" as const, target, value: fitted(slot, { kind: "named", name, id }) },
    }));
    return { ...question, choices, typed: { do: "typeInput", target } };
  }
  const isSeveral = slot.isList && typeOf(slot.schema) !== "object" && !text.includes("{{");
  const items = (isSeveral ? text.split(/\s*[,;\n]\s*/).filter(Boolean) : [text]).map((item) => readValue(slot, item));
  const problem = items.find((item) => typeof item === "string");
  if (problem !== undefined) return again(problem, await askInput(session, target));
  const [first] = items as Expression[];
  const isUnlisted =
    (slot.schema.enum || slot.variants.length > 0) &&
    first?.kind === "literal" &&
    !fixedOptions(slot).includes(first.value);
  if (isUnlisted)
    return again(`“${text}” is not one of the options. These are the closest.`, await askInput(session, target, text));
  return setInput(session, target, isSeveral ? { kind: "array", items: items as Expression[] } : first!);
}
