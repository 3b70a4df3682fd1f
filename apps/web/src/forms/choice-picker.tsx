import clsx from "clsx";
import { ChevronsUpDown, Plus, X } from "lucide-react";
import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";
import { Popover } from "@/ui/popover";
import { matches, Option, OptionList } from "./option-list";

type Choice = { id: string; name: string; detail?: string };

const SHOWN = 100;

export type ChoiceListProps = {
  label: string;
  choices: Choice[];
  chosen?: string;
  onPick(choice: Choice): void;
  /** Lets the typed text be used as it is. */
  onCustom?(text: string): void;
  onClear?(): void;
};

/** With `search`, the caller filters the choices. */
export function ChoiceList(
  props: ChoiceListProps & {
    search?: { query: string; onQuery(query: string): void; loading: boolean; note?: ReactNode };
  },
): ReactNode {
  const { label, choices, chosen, onPick, onCustom, onClear, search } = props;
  const [ownQuery, setOwnQuery] = useState("");
  const query = (search?.query ?? ownQuery).trim();
  const found = search ? choices : choices.filter(({ id, name }) => matches(`${name} ${id}`, query));
  return (
    <OptionList
      label={label}
      query={search?.query ?? ownQuery}
      onQuery={search?.onQuery ?? setOwnQuery}
      loading={search?.loading}
      empty={query ? undefined : onCustom ? "Type a name." : "There is nothing to choose from."}
      footer={search?.note ?? (found.length > SHOWN && `${found.length - SHOWN} more. Type to narrow them down.`)}
    >
      {found.slice(0, SHOWN).map((choice) => (
        <Option
          key={choice.id}
          value={`=${choice.id}`}
          detail={choice.detail}
          checked={choice.id === chosen}
          onSelect={() => onPick(choice)}
        >
          {choice.name}
        </Option>
      ))}
      {onCustom && query && !search?.loading && !found.some(({ name }) => name === query) && (
        <Option value="custom" icon={<Plus />} onSelect={() => onCustom(query)}>
          Use “{query}”
        </Option>
      )}
      {onClear && !query && (
        <Option value="clear" icon={<X />} onSelect={onClear}>
          Leave it empty
        </Option>
      )}
    </OptionList>
  );
}

/** `children` is only called while it is open. */
export function Picker(props: {
  label: string;
  trigger: ReactElement;
  children(close: () => void): ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Popover
      label={props.label}
      trigger={props.trigger}
      open={open}
      onOpenChange={setOpen}
      className="w-80 min-w-(--radix-popover-trigger-width) overflow-hidden"
    >
      {open && props.children(() => setOpen(false))}
    </Popover>
  );
}

/** Looks like a select box. */
export function PickerButton({
  text,
  placeholder = "Choose…",
  ...rest
}: ComponentProps<"button"> & { text?: string; placeholder?: string }): ReactNode {
  return (
    <button
      type="button"
      role="combobox"
      aria-expanded={false}
      className="control flex h-8 items-center gap-2 pr-2 text-left"
      {...rest}
    >
      <span className={clsx("flex-1 truncate", text === undefined && "text-faint")}>{text ?? placeholder}</span>
      <ChevronsUpDown className="size-3.5 text-faint" />
    </button>
  );
}

/** The same handlers, each of which also closes the picker. */
export function closing(props: ChoiceListProps, close: () => void): ChoiceListProps {
  const then =
    <Args extends unknown[]>(act: (...args: Args) => void) =>
    (...args: Args): void => {
      close();
      act(...args);
    };
  const { onPick, onCustom, onClear } = props;
  return { ...props, onPick: then(onPick), onCustom: onCustom && then(onCustom), onClear: onClear && then(onClear) };
}
