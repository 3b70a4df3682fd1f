import type { Expression } from "@heddle/language";
import { ChevronsUpDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Popover } from "@/ui/popover";
import { CHIP_CLASS } from "./chip-dom";
import { ChipMenu } from "./chip-menu";
import { chipLabel } from "./data-options";
import { DataPicker } from "./data-picker";
import type { DataScope } from "./form-context";
import type { ValueType } from "./schema-traits";

type Props = {
  label: string;
  placeholder: string;
  scope: DataScope;
  wanted?: ValueType;
  id?: string;
  value: Expression | undefined;
  onChange(value: Expression | undefined): void;
};

/** Holds one piece of data and no text, as the subject of a condition does. */
export function DataControl({ label, placeholder, scope, wanted, id, value, onChange }: Props): ReactNode {
  const [panel, setPanel] = useState<"data" | "chip">();
  function finish(next: Expression | undefined): void {
    setPanel(undefined);
    onChange(next);
  }
  const trigger = (
    <button
      id={id}
      type="button"
      role="combobox"
      aria-expanded={false}
      aria-label={label}
      className="control flex h-8 items-center gap-2 pr-2 text-left"
    >
      <span className="min-w-0 flex-1 truncate text-faint">
        {value ? <span className={CHIP_CLASS}>{chipLabel(value, scope)}</span> : placeholder}
      </span>
      <ChevronsUpDown className="size-3.5 text-faint" />
    </button>
  );
  return (
    <Popover
      label={label}
      trigger={trigger}
      open={panel !== undefined}
      onOpenChange={(open) => setPanel(open ? (value ? "chip" : "data") : undefined)}
      className="w-88 overflow-hidden"
    >
      {panel === "data" && <DataPicker scope={scope} wanted={wanted} onPick={finish} />}
      {panel === "chip" && value && (
        <ChipMenu
          chip={value}
          scope={scope}
          onChange={onChange}
          onReplace={() => setPanel("data")}
          onRemove={() => finish(undefined)}
        />
      )}
    </Popover>
  );
}
