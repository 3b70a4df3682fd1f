import { printExpression } from "../print/expression.ts";
import type { Expression, ObjectExpression, Spread } from "../tree/expression.ts";
import type { Call, Callback, Method } from "./call.ts";
import { LIBRARY_CONSTANTS, LIBRARY_FUNCTIONS } from "./library.ts";
import { strictlyEqual } from "./equality.ts";
import { Budget, type Meter } from "./limits.ts";
import { LIST_METHODS } from "./list-methods.ts";
import { calculate, compare, isOrdering, joinsAsText } from "./operators.ts";
import type { Scope } from "./scope.ts";
import { BOOLEAN_METHODS, NUMBER_METHODS, TEXT_METHODS } from "./text-methods.ts";
import { toNumber, toPrimitive, toText } from "./text.ts";
import { describeValue, EvaluationError, readOwn, setOwn, type Value, type ValueObject } from "./value.ts";

type Of<Kind> = Extract<Expression, { kind: Kind }>;

export type Surroundings = {
  /** The time that `now()` gives. */
  now?(): string;
  /** In a rehearsal, a `named(…)` with no id yet stands for itself. */
  allowUnresolved?: boolean;
  meter?: Meter;
};

/** What `?.` gives to the rest of its chain. */
const SKIPPED = Symbol("skipped");
const CALLBACK_NAMES = new Set(["Boolean", "String", "Number"]);

export function evaluate(expression: Expression, scope: Scope, surroundings: Surroundings = {}): Value {
  return new Evaluation(surroundings).value(expression, scope);
}

export function nameOf(expression: Expression | Spread): string {
  const text = printExpression(expression.kind === "spread" ? expression.value : expression).replaceAll(/\s+/g, " ");
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

/** `Math.round` or `now`, unless the workflow has a value of that name. */
function libraryName(expression: Expression, scope: Scope): string | undefined {
  const root = expression.kind === "member" ? expression.object : expression;
  if (root.kind !== "name" || scope.find(root.name)) return undefined;
  return expression.kind === "member" ? `${root.name}.${expression.property}` : root.name;
}

function methodOf(target: Value, name: string): Method<never> | undefined {
  if (Array.isArray(target)) return LIST_METHODS.get(name);
  if (typeof target === "string") return TEXT_METHODS.get(name);
  if (typeof target === "boolean") return BOOLEAN_METHODS.get(name);
  return typeof target === "object" ? undefined : NUMBER_METHODS.get(name);
}

function missing(object: Expression, value: null | undefined, wanted: string): EvaluationError {
  return new EvaluationError(
    `${nameOf(object)} is ${value}, so it has no ${wanted}. Check it first, or use ?. with a fallback after ??.`,
  );
}

/** The expressions of one statement, under one budget. */
export class Evaluation {
  readonly budget: Budget;
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings) {
    this.budget = new Budget(surroundings.meter);
    this.#surroundings = surroundings;
  }

  value(e: Expression, scope: Scope): Value {
    this.budget.spend(1);
    switch (e.kind) {
      case "literal":
        return e.value;
      case "undefined":
        return undefined;
      case "bigInteger":
        return BigInt(e.digits);
      case "name":
        return (scope.find(e.name) ?? { value: this.#constant(e.name) }).value;
      case "template":
        return this.#join(e.parts.map((part) => (typeof part === "string" ? part : this.text(part, scope))));
      case "array":
        return this.#items(e.items, scope);
      case "object":
        return this.#object(e, scope);
      case "member":
      case "index":
      case "call": {
        const value = this.#chain(e, scope);
        return value === SKIPPED ? undefined : value;
      }
      case "arrow":
        throw new EvaluationError("An arrow function can only be given to a list method, such as map or filter.");
      case "unary":
        return this.#unary(e, scope);
      case "binary":
        return this.#binary(e, scope);
      case "conditional":
        return this.value(this.value(e.test, scope) ? e.whenTrue : e.whenFalse, scope);
      case "named":
        if (e.id !== undefined || this.#surroundings.allowUnresolved) return e.id ?? e.name;
        throw new EvaluationError(`"${e.name}" has not been looked up. Pick it from the list, then publish again.`);
      case "raw":
        return this.value(e.value, scope);
      case "verbatim":
        return e.text;
      case "code":
        return e.source;
    }
  }

  text(e: Expression, scope: Scope): string {
    return toText(this.value(e, scope), () => nameOf(e));
  }

  key(e: Expression, scope: Scope): string | number {
    const key = toPrimitive(this.value(e, scope));
    return typeof key === "number" ? key : String(key);
  }

  #join(parts: string[]): string {
    let length = 0;
    for (const part of parts) length += part.length;
    this.budget.text(length);
    let text = "";
    for (const part of parts) text += part;
    return text;
  }

  #constant(name: string): number {
    const value = LIBRARY_CONSTANTS.get(name);
    if (value === undefined) throw new EvaluationError(`${name} is not defined here.`);
    return value;
  }

  #items(items: (Expression | Spread)[], scope: Scope): Value[] {
    let list: Value[] = [];
    for (const item of items) {
      if (item.kind !== "spread") {
        list.push(this.value(item, scope));
        continue;
      }
      const value = this.value(item.value, scope);
      if (!Array.isArray(value) && typeof value !== "string") {
        throw new EvaluationError(`${nameOf(item)} is ${describeValue(value)}, and only a list can be spread here.`);
      }
      this.budget.items(list.length + value.length);
      list = list.concat(typeof value === "string" ? Array.from(value) : value);
    }
    return list;
  }

  #object(e: ObjectExpression, scope: Scope): ValueObject {
    const object: ValueObject = {};
    for (const entry of e.entries) {
      if (entry.kind === "spread") {
        const value = this.value(entry.value, scope) ?? {};
        if (typeof value === "string") this.budget.items(value.length);
        const keys = Object.keys(value);
        this.budget.spend(keys.length);
        for (const key of keys) setOwn(object, key, (value as ValueObject)[key]);
      } else {
        const key = entry.kind === "property" ? entry.key : this.text(entry.key, scope);
        setOwn(object, key, this.value(entry.value, scope));
      }
    }
    return object;
  }

  #chain(e: Expression, scope: Scope): Value | typeof SKIPPED {
    if (e.kind === "call") return this.#call(e, scope);
    if (e.kind !== "member" && e.kind !== "index") return this.value(e, scope);
    const constant = e.kind === "member" && libraryName(e, scope);
    if (constant) return this.#constant(constant);
    const object = this.#chain(e.object, scope);
    if (object === SKIPPED) return SKIPPED;
    if (object === null || object === undefined) {
      if (e.optional) return SKIPPED;
      throw missing(e.object, object, e.kind === "member" ? e.property : `[${nameOf(e.index)}]`);
    }
    return readOwn(object, e.kind === "member" ? e.property : this.key(e.index, scope));
  }

  #call(e: Of<"call">, scope: Scope): Value | typeof SKIPPED {
    const { callee } = e;
    const name = libraryName(callee, scope);
    const known = name === undefined ? undefined : LIBRARY_FUNCTIONS.get(name);
    if (known) return this.#invoke(e, scope, known);
    if (name !== undefined || callee.kind !== "member") {
      throw new EvaluationError(`${nameOf(callee)} is not a function that expressions can call.`);
    }
    const target = this.#chain(callee.object, scope);
    if (target === SKIPPED) return SKIPPED;
    if (target === null || target === undefined) {
      if (callee.optional) return SKIPPED;
      throw missing(callee.object, target, callee.property);
    }
    const method = methodOf(target, callee.property);
    if (!method) {
      const found = `${nameOf(callee.object)} is ${describeValue(target)}`;
      throw new EvaluationError(`${found}, which has no method ${callee.property}.`);
    }
    if (typeof target === "string") this.budget.text(target.length);
    return this.#invoke(e, scope, (args, call) => method(target as never, args, call));
  }

  #invoke(e: Of<"call">, scope: Scope, apply: (args: Value[], call: Call) => Value): Value {
    const call: Call = {
      budget: this.budget,
      now: () => this.#surroundings.now?.() ?? new Date().toISOString(),
      callback: undefined,
      target: () => nameOf(e.callee.kind === "member" ? e.callee.object : e.callee),
      argument: (position) => (e.args[position] ? nameOf(e.args[position]) : `An argument of ${nameOf(e.callee)}`),
    };
    call.callback = e.args[0] && this.#callback(e.args[0], scope, call);
    const args = call.callback ? [undefined, ...this.#items(e.args.slice(1), scope)] : this.#items(e.args, scope);
    try {
      return apply(args, call);
    } catch (error) {
      // JavaScript's own refusals, such as toFixed(200) or an unknown currency.
      if (!(error instanceof RangeError || error instanceof TypeError)) throw error;
      throw new EvaluationError(`${nameOf(e)} failed: ${error.message}.`);
    }
  }

  #callback(e: Expression | Spread, scope: Scope, call: Call): Callback | undefined {
    if (e.kind === "arrow") return (...args) => this.value(e.body, scope.withArguments(e.params, args));
    if (e.kind !== "name" || !CALLBACK_NAMES.has(e.name) || scope.find(e.name)) return undefined;
    const convert = LIBRARY_FUNCTIONS.get(e.name)!;
    const forItem = { ...call, argument: () => `An item of ${call.target()}` };
    return (item) => {
      this.budget.spend(1);
      return convert([item], forItem);
    };
  }

  #unary(e: Of<"unary">, scope: Scope): Value {
    const value = this.value(e.operand, scope);
    switch (e.operator) {
      case "!":
        return !value;
      case "-":
        return typeof value === "bigint" ? -value : -toNumber(value);
      case "+":
        return typeof value === "bigint" ? value : toNumber(value);
      case "typeof":
        return typeof value === "bigint" ? "number" : typeof value;
    }
  }

  #binary(e: Of<"binary">, scope: Scope): Value {
    const { operator } = e;
    const left = this.value(e.left, scope);
    if (operator === "&&") return left && this.value(e.right, scope);
    if (operator === "||") return left || this.value(e.right, scope);
    if (operator === "??") return left ?? this.value(e.right, scope);
    if (operator === "==" || operator === "!=") return (left === null || left === undefined) === (operator === "==");
    const right = this.value(e.right, scope);
    if (operator === "===" || operator === "!==")
      return strictlyEqual(left, right, this.budget) === (operator === "===");
    if (operator === "+" && (joinsAsText(left) || joinsAsText(right))) {
      return this.#join([toText(left, () => nameOf(e.left)), toText(right, () => nameOf(e.right))]);
    }
    // Comparing or counting with a list first turns all of it into text.
    for (const side of [left, right]) if (Array.isArray(side)) this.budget.spend(String(toPrimitive(side)).length);
    return isOrdering(operator) ? compare(operator, left, right) : calculate(operator, left, right);
  }
}
