import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/ui/button";
import { openPanel } from "../state/selection";
import { useEditor } from "../state/store";
import { focusCanvas } from "../use-shortcuts";

type Props = { icon?: ReactNode; title: string; actions?: ReactNode; footer?: ReactNode; children: ReactNode };

export function PanelFrame({ icon, title, actions, footer, children }: Props): ReactNode {
  const editor = useEditor();
  function close(): void {
    const { selection, panel } = editor.getState();
    focusCanvas();
    openPanel(editor, selection.length > 0 ? panel : undefined);
  }
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-2 pl-4">
        {icon}
        <h2 title={title} className="min-w-0 flex-1 truncate font-semibold">
          {title}
        </h2>
        <div className="flex items-center">
          {actions}
          <IconButton size="sm" label="Close the panel" shortcut="Esc" onClick={close}>
            <X />
          </IconButton>
        </div>
      </div>
      <div tabIndex={0} className="relative min-h-0 flex-1 space-y-5 overflow-y-auto p-4 -outline-offset-2">
        {children}
      </div>
      {footer && <div className="flex shrink-0 gap-2 border-t px-4 py-3">{footer}</div>}
    </>
  );
}

export function PanelSection({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="space-y-2.5">
      <div className="flex items-center justify-between gap-2">
        <h3 className="text-xs font-medium text-muted">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
