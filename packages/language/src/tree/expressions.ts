import type { Expression, ObjectExpression, Spread } from "./expression.ts";

type Change = (expression: Expression) => Expression;

function mapList<Item>(items: Item[], change: (item: Item) => Item): Item[] {
  const mapped = items.map(change);
  return mapped.every((item, index) => item === items[index]) ? items : mapped;
}

function patch<Whole extends object>(whole: Whole, parts: Partial<Whole>): Whole {
  for (const key in parts) if (parts[key] !== whole[key]) return { ...whole, ...parts };
  return whole;
}

/** Changes the expression's direct parts. If none changes, the result is the same object. */
export function mapChildren(e: Expression, change: Change): Expression {
  const changeItem = (item: Expression | Spread): Expression | Spread =>
    item.kind === "spread" ? patch(item, { value: change(item.value) }) : change(item);
  switch (e.kind) {
    case "template":
      return patch(e, { parts: mapList(e.parts, (part) => (typeof part === "string" ? part : change(part))) });
    case "array":
      return patch(e, { items: mapList(e.items, changeItem) });
    case "object":
      return patch(e, {
        entries: mapList(e.entries, (entry) =>
          entry.kind === "computed"
            ? patch(entry, { key: change(entry.key), value: change(entry.value) })
            : patch(entry, { value: change(entry.value) }),
        ),
      });
    case "member":
      return patch(e, { object: change(e.object) });
    case "index":
      return patch(e, { object: change(e.object), index: change(e.index) });
    case "call":
      return patch(e, { callee: change(e.callee), args: mapList(e.args, changeItem) });
    case "arrow":
      return patch(e, { body: change(e.body) });
    case "unary":
      return patch(e, { operand: change(e.operand) });
    case "binary":
      return patch(e, { left: change(e.left), right: change(e.right) });
    case "conditional":
      return patch(e, { test: change(e.test), whenTrue: change(e.whenTrue), whenFalse: change(e.whenFalse) });
    case "raw":
      return patch(e, { value: change(e.value) });
    default:
      return e;
  }
}

/** Changes every part, innermost first, and then the whole. Untouched parts stay the same objects. */
export function mapExpression(expression: Expression, change: Change): Expression {
  return change(mapChildren(expression, (child) => mapExpression(child, change)));
}

export function childExpressions(expression: Expression): Expression[] {
  const children: Expression[] = [];
  mapChildren(expression, (child) => (children.push(child), child));
  return children;
}

/** The expression and all its parts, outermost first. */
export function* walkExpression(expression: Expression): Generator<Expression> {
  const pending = [expression];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    for (const child of childExpressions(next).reverse()) pending.push(child);
  }
}

/** What is written at a path of keys and list positions. A path is a list, or dotted text. */
export function inputAt(input: ObjectExpression, path: string | readonly (string | number)[]): Expression | undefined {
  let at = input as Expression | Spread | undefined;
  for (const key of typeof path === "string" ? path.split(".") : path) {
    if (at?.kind === "array") at = at.items[Number(key)];
    else if (at?.kind === "object") at = at.entries.findLast((e) => e.kind === "property" && e.key === key)?.value;
    else at = undefined;
  }
  return at?.kind === "spread" ? undefined : at;
}
