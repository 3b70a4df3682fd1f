import type { Expression } from "../../tree/expression.ts";
import type { Node } from "../../tree/workflow.ts";
import type { PathStep } from "../../types/narrow.ts";
import type { Type } from "../../types/type.ts";

/** A name, or a part of what it holds. */
export type Reference = { binding: Binding; path: PathStep[] };

export type Binding = {
  name: string;
  /** As declared. For a variable, all that it may hold. */
  type: Type;
  nodeId: string;
  /** The statement that declares it. A parameter has none. */
  node?: Node;
  /** Its statement has not been passed yet. */
  pending?: boolean;
  variable?: boolean;
  /** How many `each` and `parallel` blocks enclose it. */
  concurrency: number;
  /** For `const ok = a !== null`: testing `ok` tests this. */
  condition?: { expression: Expression; scope: Scope };
  /** For `const kind = event.kind`: what is learnt of `kind` is learnt of this. */
  origin?: Reference;
};

export class Scope {
  readonly own = new Map<string, Binding>();
  readonly parent: Scope | undefined;

  constructor(parent?: Scope) {
    this.parent = parent;
  }

  find(name: string): Binding | undefined {
    return this.own.get(name) ?? this.parent?.find(name);
  }

  /** What can be used here, outermost first. */
  visible(): Binding[] {
    const outer = this.parent?.visible().filter(({ name }) => !this.own.has(name)) ?? [];
    return [...outer, ...[...this.own.values()].filter(({ pending }) => !pending)];
  }
}
