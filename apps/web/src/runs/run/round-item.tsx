import { constantValue, type Expression, isJsonObject, type Json, type Node } from "@heddle/language";
import { itemOf, knownOf } from "@heddle/language/views/labels";
import { capitalize, nameInWords } from "@heddle/language/views/words";
import type { ReactNode } from "react";
import { useOperation } from "@/api";
import { Disclosure } from "@/ui/disclosure";
import { headingOf, JsonView } from "@/ui/json-view";
import { type Entry, useRunView } from "./run-context";

/** A name, then the keys that are read from it, if that is all that an expression does. */
function pathOf(e: Expression): string[] | undefined {
  if (e.kind === "name") return [e.name];
  const before = e.kind === "member" ? pathOf(e.object) : undefined;
  return e.kind === "member" && before ? [...before, e.property] : undefined;
}

function declares(node: Node, name: string): boolean {
  return ("name" in node && node.name === name) || ("item" in node && node.item === name);
}

/** What a round was about. A run keeps no copy of it, so it is found in the workflow, the event or a step beside the loop. */
export function RoundItem({ loop, round }: { loop: Entry; round: number }): ReactNode {
  const { run, nodes } = useRunView();
  const siblings = useOperation("runs.entries", { id: run.id, scope: loop.scope }).data?.entries;
  const node = nodes.get(loop.nodeId);
  if (!node || !("list" in node)) return null;
  const [name, ...keys] = pathOf(node.list) ?? [];

  const owners = [...nodes.values()].filter((other) => name !== undefined && declares(other, name));
  const step = owners.length === 1 && siblings?.find((entry) => entry.step && entry.nodeId === owners[0]!.id);
  const named = step ? step.output : owners.length === 0 ? run.event : null;
  const source = name === undefined ? constantValue(node.list) : named;
  const list = keys.reduce((at: Json | undefined, key) => (isJsonObject(at) ? at[key] : undefined), source);
  const item = Array.isArray(list) && list.length === loop.total ? list[round] : undefined;
  if (item === undefined) return null;

  const summary = (
    <span className="truncate">
      <span className="text-muted">{capitalize(nameInWords(node.item))}</span>{" "}
      {typeof item === "object" ? headingOf(item) : String(item)}
    </span>
  );
  return (
    <Disclosure summary={summary} className="border-b px-3 py-1.5 text-xs leading-5">
      <JsonView value={item} known={itemOf(knownOf(node.list))} />
    </Disclosure>
  );
}
