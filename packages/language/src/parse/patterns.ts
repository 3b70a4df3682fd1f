// The tree has no patterns. Destructuring is read as the field accesses that it stands for, which every view can show.
import type * as t from "@babel/types";
import { constantValue } from "../tree/constants.ts";
import type { Expression } from "../tree/expression.ts";
import { LIMITS } from "../tree/limits.ts";
import type { ValueNode } from "../tree/workflow.ts";
import { keyOf } from "./annotation.ts";
import { readExpression } from "./expressions.ts";
import { readName } from "./functions.ts";
import { pastLimit, type Reader } from "./reader.ts";

/** Makes a new copy for each use, since places in the code are kept by identity. */
export type Access = () => Expression;

/** A name that a pattern declares, and how to get its value. */
export type Part = { name: string; at: t.Node; access: Access };

/** What is taken apart. Anything that may be text is spread first, since `[a, b]` takes whole characters. */
export type Whole = { access: Access; isList?: boolean };

export function isPattern(syntax: t.Node | null | undefined): syntax is t.ObjectPattern | t.ArrayPattern {
  return syntax?.type === "ObjectPattern" || syntax?.type === "ArrayPattern";
}

export function wholeNamed(reader: Reader, name: string, at: t.Node, isList = false): Whole {
  return { access: () => reader.locate({ kind: "name", name }, at), isList };
}

export function partsOf(reader: Reader, pattern: t.Node, whole: Whole): Part[] {
  if (++reader.expressionDepth > LIMITS.expressionDepth) throw pastLimit("expressionDepth", pattern);
  const parts = takeApart(reader, pattern, whole);
  reader.expressionDepth--;
  return parts;
}

function takeApart(reader: Reader, pattern: t.Node, whole: Whole): Part[] {
  switch (pattern.type) {
    case "ObjectPattern":
      return pattern.properties.flatMap((property) => fieldParts(reader, property, whole));
    case "ArrayPattern":
      return pattern.elements.flatMap((element, position) =>
        element ? itemParts(reader, element, position, whole) : [],
      );
    case "AssignmentPattern":
      return partsOf(reader, pattern.left, withDefault(reader, pattern, whole));
    default:
      return [{ name: readName(reader, pattern), at: pattern, access: () => reader.writeOut(whole.access(), pattern) }];
  }
}

function fieldParts(reader: Reader, field: t.ObjectProperty | t.RestElement, whole: Whole): Part[] {
  const property = field.type === "RestElement" ? undefined : keyOf(field);
  if (field.type === "RestElement" || property === undefined) {
    reader.unsupported(
      field,
      "Destructuring takes only fields that are named in it. Read a field as value[key], or leave one out with { ...value, key: undefined }.",
    );
    return [];
  }
  const access: Access = () => reader.locate({ kind: "member", object: whole.access(), property }, field.key);
  return partsOf(reader, field.value, { access });
}

function itemParts(reader: Reader, element: t.Node, position: number, whole: Whole): Part[] {
  const index = (): Expression => ({ kind: "literal", value: position });
  const list = (): Expression =>
    whole.isList ? whole.access() : { kind: "array", items: [{ kind: "spread", value: whole.access() }] };
  if (element.type !== "RestElement") {
    const access: Access = () => reader.locate({ kind: "index", object: list(), index: index() }, element);
    return partsOf(reader, element, { access });
  }
  const access: Access = () =>
    reader.locate(
      { kind: "call", callee: { kind: "member", object: list(), property: "slice" }, args: [index()] },
      element,
    );
  return partsOf(reader, element.argument, { access, isList: true });
}

function withDefault(reader: Reader, { left, right }: t.AssignmentPattern, whole: Whole): Whole {
  // Defaults within defaults would double the expression at each level.
  if (isPattern(left) || constantValue(readExpression(reader, right)) === undefined) {
    reader.unsupported(right, "A default is a value that is written out, for one name. Use value ?? fallback.");
    return whole;
  }
  const access: Access = () =>
    reader.locate(
      {
        kind: "conditional",
        test: { kind: "binary", operator: "===", left: whole.access(), right: { kind: "undefined" } },
        whenTrue: readExpression(reader, right),
        whenFalse: whole.access(),
      },
      left,
    );
  return { access };
}

/** A statement for each name in the pattern. */
export function declareParts(reader: Reader, pattern: t.Node, whole: Whole, variable = false): ValueNode[] {
  return partsOf(reader, pattern, whole).map(({ name, at, access }) => {
    const node: ValueNode = { id: "", kind: "value", name, value: access(), ...(variable && { variable }) };
    return reader.locate(reader.count(node, at), at);
  });
}

/** The name of a block's parameter and, if that is a pattern, the statements with which the block then begins. */
export function readBlockParameter(
  reader: Reader,
  syntax: t.Node,
  stem: string,
  { isList = false, variable = false } = {},
): { name: string; opening: ValueNode[] } {
  if (!isPattern(syntax)) return { name: readName(reader, syntax), opening: [] };
  const name = reader.inventName(stem);
  return { name, opening: declareParts(reader, syntax, wholeNamed(reader, name, syntax, isList), variable) };
}
