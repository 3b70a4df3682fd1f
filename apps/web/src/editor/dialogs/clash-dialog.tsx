import { type Change, diffWorkflows, type Workflow } from "@heddle/language";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { ChangeList } from "../change-list";
import { type Clash, useEditor, useEditorState } from "../state/store";
import { syncOf } from "../state/sync";

/** It stays until a side is chosen, since nothing can be saved before then. */
export function ClashDialog({ clash: { base, theirs, conflicts } }: { clash: Clash }): ReactNode {
  const { settle } = syncOf(useEditor());
  const mine = useEditorState((state) => state.workflow);
  const contested = new Set(conflicts.map(({ nodeId }) => nodeId));
  function changesIn(side: Workflow): Change[] {
    const all = diffWorkflows(base, side);
    const clashing = all.filter(({ nodeId }) => contested.has(nodeId));
    return clashing.length > 0 && !contested.has(undefined) ? clashing : all;
  }
  const sides = [
    { title: "Your change", changes: changesIn(mine), action: "Keep mine", winner: "mine" },
    { title: "Their change", changes: changesIn(theirs.workflow), action: "Keep theirs", winner: "theirs" },
  ] as const;
  return (
    <Dialog bare size="lg" title="Someone else changed the same thing" onClose={() => {}}>
      <div className="space-y-4 p-5">
        <div>
          <p aria-hidden className="text-base font-semibold">
            Someone else changed the same thing
          </p>
          <p className="mt-1 text-muted">
            Choose which of these to keep. Changes that are not listed here are kept from both sides.
          </p>
        </div>
        <div className="grid gap-4 sm:grid-cols-2">
          {sides.map(({ title, changes, action, winner }) => (
            <section
              key={winner}
              aria-label={title}
              tabIndex={0}
              className="flex min-w-0 flex-col gap-2 rounded-sm outline-none"
            >
              <h3 className="font-medium">{title}</h3>
              <ChangeList changes={changes} />
              <Button className="mt-auto" onClick={() => settle(winner)}>
                {action}
              </Button>
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
