import type { Parameter } from "../tree/expression.ts";
import { describeValue, EvaluationError, type Value } from "./value.ts";

export type Binding = { value: Value };

/** The names that an expression can see. */
export class Scope {
  readonly #parent: Scope | undefined;
  #own: Map<string, Binding> | undefined;

  constructor(parent?: Scope) {
    this.#parent = parent;
  }

  static of(values: Record<string, Value>): Scope {
    const scope = new Scope();
    for (const [name, value] of Object.entries(values)) scope.declare(name, value);
    return scope;
  }

  declare(name: string, value: Value): this {
    (this.#own ??= new Map()).set(name, { value });
    return this;
  }

  find(name: string): Binding | undefined {
    return this.#own?.get(name) ?? this.#parent?.find(name);
  }

  /** The scope inside an arrow function. */
  withArguments(parameters: Parameter[], args: Value[]): Scope {
    const inner = new Scope(this);
    for (const [position, parameter] of parameters.entries()) {
      const value = args[position];
      if (typeof parameter === "string") inner.declare(parameter, value);
      else if (Array.isArray(value) || typeof value === "string") {
        const [...items] = typeof value === "string" ? value.slice(0, 2 * parameter.length) : value;
        for (const [at, name] of parameter.entries()) inner.declare(name, items[at]);
      } else {
        throw new EvaluationError(`[${parameter.join(", ")}] needs a list, but was given ${describeValue(value)}.`);
      }
    }
    return inner;
  }
}
