import { childLists, type Json, type Node, walkNodes } from "@heddle/language";
import { checkSize, type ValueObject } from "@heddle/language/evaluate/index";
import { applyChange, type FieldChanges, fieldChanges } from "../journal/change.ts";
import { pack, unpackCopy } from "../journal/pack.ts";
import type { Place } from "../run/place.ts";

const assigned = new WeakMap<Node, string[]>();

function assignedIn(block: Node): string[] {
  let names = assigned.get(block);
  if (!names) {
    const inside = [...walkNodes(childLists(block).flatMap(({ nodes }) => nodes))];
    assigned.set(block, (names = [...new Set(inside.flatMap((node) => (node.kind === "assign" ? node.name : [])))]));
  }
  return names;
}

/** The outer variables that a block can change. Make it as the block begins: they are stored as changes since then. */
export class BlockVariables {
  readonly #names: string[];
  readonly #place: Place;
  readonly #atStart: ValueObject;

  constructor(block: Node, place: Place) {
    this.#names = assignedIn(block);
    this.#place = place;
    this.#atStart = this.current();
  }

  current(): ValueObject {
    const values: ValueObject = {};
    for (const name of this.#names) {
      const variable = this.#place.names.find(name);
      if (variable) values[name] = variable.value;
    }
    return values;
  }

  pack(values = this.current()): Json {
    const changes = fieldChanges(this.#atStart, values);
    checkSize(changes, `The value of ${changes.map(([name]) => name).join(" and ")}`);
    return pack(changes);
  }

  restore(packed: Json | undefined): void {
    for (const [name, change] of (unpackCopy(packed) ?? []) as FieldChanges) {
      const variable = this.#place.names.find(name);
      if (variable) variable.value = applyChange(variable.value, change);
    }
  }
}
