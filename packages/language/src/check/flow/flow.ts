import type { Type } from "../../types/type.ts";
import { union } from "../../types/union.ts";
import type { Binding } from "./scope.ts";

/** What is known about names on one path through the workflow, beyond what was known where it began. */
export type Facts = ReadonlyMap<Binding, Type>;

export const NO_FACTS: Facts = new Map();

/** The types of names at the point being checked. Branches undo their changes, so that nothing is copied. */
export class Flow {
  private readonly types = new Map<Binding, Type | undefined>();
  private readonly trail: [Binding, Type | undefined][] = [];

  typeOf(binding: Binding): Type {
    return this.types.get(binding) ?? binding.type;
  }

  set(binding: Binding, type: Type): void {
    this.trail.push([binding, this.types.get(binding)]);
    this.types.set(binding, type);
  }

  apply(facts: Facts): void {
    for (const [binding, type] of facts) this.set(binding, type);
  }

  mark(): number {
    return this.trail.length;
  }

  since(mark: number): Facts {
    if (mark === this.trail.length) return NO_FACTS;
    return new Map(this.trail.slice(mark).map(([binding]) => [binding, this.typeOf(binding)]));
  }

  rewind(mark: number): void {
    while (this.trail.length > mark) this.types.set(...this.trail.pop()!);
  }

  /** Does some work as if the facts held. */
  assuming<Result>(facts: Facts, work: () => Result): Result {
    const mark = this.mark();
    this.apply(facts);
    const result = work();
    this.rewind(mark);
    return result;
  }

  /** What holds whichever of the paths was taken. They all began here. */
  join(paths: readonly Facts[]): Facts {
    if (paths.length === 1) return paths[0]!;
    const joined = new Map<Binding, Type>();
    for (const path of paths) {
      for (const binding of path.keys()) {
        if (!joined.has(binding))
          joined.set(binding, union(paths.map((facts) => facts.get(binding) ?? this.typeOf(binding))));
      }
    }
    return joined;
  }
}

export function both(first: Facts, then: Facts): Facts {
  return first.size === 0 ? then : then.size === 0 ? first : new Map([...first, ...then]);
}
