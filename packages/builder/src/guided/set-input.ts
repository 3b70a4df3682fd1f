import {
  checkWorkflow,
  type Expression,
  findNode,
  inputAt,
  type Json,
  newNodeId,
  parseExpression,
  parseField,
  type StepNode,
  toExpression,
  TRIGGER_ID,
} from "@heddle/language";
import { askAboutName, lookUp } from "../build/names.ts";
import { readNumber, spansIn } from "./amounts.ts";
import { askInput } from "./ask-input.ts";
import { dataChoices } from "./data-choices.ts";
import { isNumeric, typeOf } from "./data.ts";
import { append, declareBodyField, edit, inputOf, mean } from "./draft.ts";
import { SCHEDULE_KINDS } from "./schedule.ts";
import { fitted, fixedOptions, isId, isMessage, labelOf, type Slot, slotAt, takesPerson } from "./slot.ts";
import {
  again,
  type GuidedChoice,
  type GuidedQuestion,
  MAX_CHOICES,
  type Session,
  type Target,
  type TypedMessage,
} from "./state.ts";
import { readMessage } from "./typed-message.ts";
import { mentions, wordsIn } from "./wording.ts";

type Setting = { target: Target; value: Expression; bodyField?: string; means?: string };

/** Sets an input, unless the checker refuses the value: then the question is asked again, with the reason. */
export async function setInput(
  session: Session,
  { target, value, bodyField, means }: Setting,
  typed?: string,
): Promise<GuidedQuestion | undefined> {
  const { guided, catalog } = session;
  const before = guided.draft;
  const slot = slotAt(session, target);
  const path = target.path.join(".");
  if (bodyField !== undefined) declareBodyField(guided, bodyField, { type: typeOf(slot.schema) ?? "string" });
  const isTiming = target.nodeId === TRIGGER_ID && before.trigger?.name === "schedule" && SCHEDULE_KINDS.includes(path);
  for (const key of isTiming ? SCHEDULE_KINDS : []) unsetInput(session, { nodeId: TRIGGER_ID, path: [key] });
  edit(guided, { op: "update", id: target.nodeId, input: target.path, value });
  const refusal = checkWorkflow(guided.draft, catalog).find(
    ({ severity, code, nodeId, input }) =>
      severity === "error" &&
      code !== "missing-input" &&
      nodeId === target.nodeId &&
      `${input}.`.startsWith(`${path}.`),
  );
  if (refusal) {
    guided.draft = before;
    return again(refusal.message, await askInput(session, target, typed));
  }
  if (means) mean(guided, target.nodeId, means);
  return undefined;
}

/** The same step again, for another person or place. */
export function copyStep(session: Session, setting: Setting): Promise<GuidedQuestion | undefined> {
  const { guided } = session;
  const { name: _result, ...step } = findNode(guided.draft, setting.target.nodeId) as StepNode;
  guided.current = step.id;
  append(guided, { ...step, id: newNodeId() });
  return setInput(session, { ...setting, target: { ...setting.target, nodeId: guided.current } });
}

export function unsetInput({ guided }: Session, { nodeId, path }: Target): void {
  if (inputAt(inputOf(guided, nodeId)!, path)) edit(guided, { op: "update", id: nodeId, input: path, value: null });
}

/** For an input that its system has renamed. */
export function moveInput(session: Session, { nodeId, path }: Target, key: string): void {
  const value = inputAt(inputOf(session.guided, nodeId)!, path)!;
  unsetInput(session, { nodeId, path });
  edit(session.guided, { op: "update", id: nodeId, input: path.with(-1, key), value });
}

/** One value that needs no lookup, or what is wrong with it. */
function readValue({ person }: Session, slot: Slot, text: string): Expression | string {
  const options = fixedOptions(slot);
  const option = options.find((each) => labelOf(each).toLowerCase() === text.toLowerCase());
  if (option !== undefined) return toExpression(option);
  if (options.length > 0 && !text.includes("{{")) return `“${text}” is not one of the options. These are the closest.`;
  if (takesPerson(slot) && /^me$/i.test(text)) return toExpression(person.email);
  if (isNumeric(slot.schema) && readNumber(text) !== undefined) return toExpression(readNumber(text));
  if (isId(`${slot.title} ${slot.description}`) && /\s/.test(text) && !text.includes("{{"))
    return `“${text}” is not an id.`;
  const spans = slot.schema.format === "time-span" ? spansIn(text) : [];
  if (spans.length > 0 && /\s/.test(text)) return toExpression(spans.map(({ span }) => span).join(""));
  const isData = slot.schema.format === "code" || (typeOf(slot.schema) !== "string" && /^(\[|\{(?!\{))/.test(text));
  const { expression, diagnostics } = isData ? parseExpression(text) : parseField(text);
  return expression ?? diagnostics[0]?.message ?? "That could not be read.";
}

/** A name as its system has it, or the question that it raises. */
async function readName(
  session: Session,
  target: Target,
  lookup: string,
  text: string,
): Promise<Expression | GuidedQuestion> {
  const slot = slotAt(session, target);
  const name = takesPerson(slot) && /^me$/i.test(text) ? session.person.email : text;
  const found = await lookUp(session.tools, lookup, name);
  const [option] = found.kind === "one" ? found.options : [];
  if (option) return { kind: "named", name: option.name, id: option.id };
  if (takesPerson(slot) && /^\S+@\S+$/.test(name)) return toExpression(name);
  // With nothing to ask yet, publishing looks the name up.
  if (found.kind === "failed") return { kind: "named", name };
  const { options, ...question } = askAboutName({ lookup, name, found }, session.catalog);
  const choices = options.map(({ id, name: label, detail }): GuidedChoice => ({
    label,
    detail,
    action: { do: "set", target, value: fitted(slot, { kind: "named", name: label, id }) },
  }));
  const data = dataChoices(session, target, slot, text).named;
  return { ...question, choices: [...data, ...choices].slice(0, MAX_CHOICES), typed: { do: "typeInput", target } };
}

/** "The owner" or "deal name" is more likely a field than a text, so the person says which. */
function askIfField(session: Session, target: Target, slot: Slot, text: string): GuidedQuestion | undefined {
  if (/[[{@:]/.test(text) || wordsIn(text).length > 3) return undefined;
  const fields = dataChoices(session, target, slot, text).named.filter(
    ({ label, action }) => action.do === "set" && !action.bodyField && (!isMessage(slot) || mentions(label, text)),
  );
  if (fields.length === 0) return undefined;
  const asTyped: GuidedChoice = {
    label: `The text “${text}”`,
    action: { do: "set", target, value: fitted(slot, toExpression(text)) },
  };
  const choices = [...fields.slice(0, MAX_CHOICES - 1), ...(takesPerson(slot) ? [] : [asTyped])];
  return {
    text: `Which do you mean by “${text}”?`,
    hint: "Or type it again",
    choices,
    typed: { do: "typeInput", target },
  };
}

export async function setMessage(session: Session, typed: TypedMessage): Promise<GuidedQuestion | undefined> {
  const { target } = typed;
  const message = readMessage(session, typed);
  if (typeof message === "string") return again(message, await askInput(session, target));
  if ("choices" in message) return message;
  for (const field of message.declares) declareBodyField(session.guided, field, { type: "string" });
  return setInput(session, { target, value: message.value });
}

/** Takes a typed answer, or a form's value. */
export async function typeInput(
  session: Session,
  target: Target,
  text: string,
  value: Json | undefined,
): Promise<GuidedQuestion | undefined> {
  if (value !== undefined && typeof value !== "string")
    return setInput(session, { target, value: toExpression(value) });
  const slot = slotAt(session, target);
  const lookup = text.includes("{{") ? undefined : slot.schema["x-ref"];
  const doubt = lookup ? undefined : askIfField(session, target, slot, text);
  if (doubt) return doubt;
  if (isMessage(slot) && !slot.isList) return setMessage(session, { target, text, picked: {} });
  const isSeveral = slot.isList && typeOf(slot.schema) !== "object" && !text.includes("{{");
  const pieces = isSeveral
    ? text.split(takesPerson(slot) ? /\s*(?:[,;\n]|\sand\s)\s*/ : /\s*[,;\n]\s*/).filter(Boolean)
    : [text];
  const items: Expression[] = [];
  for (const piece of pieces) {
    const item = lookup ? await readName(session, target, lookup, piece) : readValue(session, slot, piece);
    if (typeof item === "string") return again(item, await askInput(session, target, piece));
    if ("choices" in item) return item;
    items.push(item);
  }
  const means = slot.schema.format === "time-span" ? text : undefined;
  return setInput(session, { target, value: isSeveral ? { kind: "array", items } : items[0]!, means }, text);
}
