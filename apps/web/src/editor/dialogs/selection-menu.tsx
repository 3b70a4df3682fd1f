import { DropdownMenu } from "radix-ui";
import { Fragment, type ReactNode } from "react";
import type { Point } from "@/canvas/types";
import { MenuItem, MenuSeparator } from "@/ui/menu";
import { COMMANDS, isAvailable, keysInSymbols } from "../commands";
import { useEditor } from "../state/store";
import { focusCanvas } from "../use-shortcuts";

const SECTION_STARTS = new Set(["Move up", "Wrap in a branch", "Disconnect"]);

export function SelectionItems(): ReactNode {
  const editor = useEditor();
  return COMMANDS.filter((command) => command.group === "Selection" && isAvailable(command, editor.getState())).map(
    ({ title, keys, danger, run }) => (
      <Fragment key={title}>
        {SECTION_STARTS.has(title) && <MenuSeparator />}
        <MenuItem shortcut={keys && keysInSymbols(keys)} danger={danger} onSelect={() => run(editor)}>
          {title}
        </MenuItem>
      </Fragment>
    ),
  );
}

export function ContextMenu({ at }: { at: Point }): ReactNode {
  const editor = useEditor();
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={() => editor.setState({ menuAt: undefined })}>
      <DropdownMenu.Trigger
        aria-label="Selected steps"
        tabIndex={-1}
        className="fixed size-0"
        style={{ left: at.x, top: at.y }}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          collisionPadding={8}
          className="floating min-w-60 p-1"
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            focusCanvas();
          }}
        >
          <SelectionItems />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
