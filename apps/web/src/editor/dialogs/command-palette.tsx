import { labelled, TRIGGER_ID, walkNodes } from "@heddle/language";
import { type ReactNode, useState } from "react";
import { lookOf, lookOfTrigger, NodeIcon } from "@/canvas/node-look";
import { matches, Option, OptionGroup, OptionList } from "@/forms/option-list";
import { Dialog } from "@/ui/dialog";
import { Kbd } from "@/ui/kbd";
import { COMMANDS, isAvailable, keysInSymbols } from "../commands";
import { select } from "../state/selection";
import { shownWorkflow, useEditor } from "../state/store";

const STEPS_SHOWN = 20;

export function CommandPalette({ onClose }: { onClose(): void }): ReactNode {
  const editor = useEditor();
  const [query, setQuery] = useState("");
  const state = editor.getState();
  const workflow = labelled(shownWorkflow(state), state.catalog);
  const commands = COMMANDS.filter(
    (command) => command.title !== "Commands" && isAvailable(command, state) && matches(command.title, query),
  );
  const steps = [
    { id: TRIGGER_ID, look: lookOfTrigger(workflow.trigger, state.catalog) },
    ...walkNodes([...workflow.steps, ...workflow.loose]).map((node) => ({
      id: node.id,
      look: lookOf(node, state.catalog),
    })),
  ].filter(({ look }) => matches(`${look.caption} ${look.text}`, query));
  const then = (act: () => unknown) => (): void => {
    onClose();
    act();
  };
  return (
    <Dialog bare size="md" title="Commands" onClose={onClose}>
      <OptionList label="Type a command, or find a step" query={query} onQuery={setQuery}>
        {Array.from(
          Map.groupBy(commands, ({ group }) => group),
          ([group, members]) => (
            <OptionGroup key={group} heading={group}>
              {members.map(({ title, keys, run }) => (
                <Option
                  key={title}
                  value={title}
                  aside={keys && <Kbd>{keysInSymbols(keys)}</Kbd>}
                  onSelect={then(() => run(editor))}
                >
                  {title}
                </Option>
              ))}
            </OptionGroup>
          ),
        )}
        {steps.length > 0 && (
          <OptionGroup heading="Go to">
            {steps.slice(0, STEPS_SHOWN).map(({ id, look }) => (
              <Option
                key={id}
                value={id}
                icon={<NodeIcon look={look} size="sm" />}
                onSelect={then(() => select(editor, id))}
              >
                {look.text}
              </Option>
            ))}
          </OptionGroup>
        )}
      </OptionList>
    </Dialog>
  );
}

const OTHER_KEYS: Record<string, [string, string][]> = {
  Canvas: [
    ["Move between steps", "↑ ↓ ← →"],
    ["Select several", "Shift ↑ ↓"],
    ["Go to the step’s form", "Enter"],
    ["Back to the canvas", "Esc"],
    ["Zoom in, out, or to fit", "+ − 0"],
  ],
  "In a field": [
    ["Insert data", "Ctrl Space"],
    ["Open the chip before the cursor", "Alt Enter"],
  ],
};

export function ShortcutsDialog({ onClose }: { onClose(): void }): ReactNode {
  const groups = Array.from(
    Map.groupBy(COMMANDS, ({ group }) => group),
    ([group, members]) => [group, members.flatMap(({ title, keys }) => (keys ? [[title, keys]] : []))] as const,
  );
  return (
    <Dialog size="lg" title="Keyboard shortcuts" onClose={onClose}>
      <div tabIndex={0} className="gap-10 outline-none sm:columns-2">
        {[...Object.entries(OTHER_KEYS), ...groups].map(([group, rows]) => (
          <section key={group} className="mb-4 break-inside-avoid">
            <h3 className="mb-1 text-xs font-medium text-muted">{group}</h3>
            {rows.map(([title, keys]) => (
              <p key={title} className="flex h-7 items-center justify-between gap-4">
                {title}
                <Kbd>{keysInSymbols(keys!)}</Kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
