import { Command } from "cmdk";
import { Check, Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Spinner } from "@/ui/spinner";

type ListProps = {
  label: string;
  query: string;
  onQuery(query: string): void;
  loading?: boolean;
  /** Shown when there are no options. */
  empty?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
};

/** A search box over options that the caller has already filtered. */
export function OptionList({ label, query, onQuery, loading, empty, footer, children }: ListProps): ReactNode {
  return (
    <Command label={label} shouldFilter={false} loop className="flex max-h-[inherit] flex-col">
      <div className="flex shrink-0 items-center gap-2 border-b px-3 text-faint">
        {loading ? <Spinner /> : <Search />}
        <Command.Input
          autoFocus
          value={query}
          onValueChange={onQuery}
          placeholder={label}
          className="h-10 min-w-0 flex-1 bg-transparent text-fg outline-none"
        />
      </div>
      <Command.List label={label} className="max-h-96 min-h-0 scroll-py-1 overflow-y-auto p-1">
        {children}
      </Command.List>
      <Command.Empty className="px-3 pt-3 pb-5 text-center text-muted">
        {loading ? "Looking…" : (empty ?? "Nothing matches.")}
      </Command.Empty>
      {footer && <div className="shrink-0 border-t px-3 py-2 text-xs text-muted">{footer}</div>}
    </Command>
  );
}

export function OptionGroup({ heading, children }: { heading: ReactNode; children: ReactNode }): ReactNode {
  const title = (
    <div className="flex items-center gap-1.5 px-2 pt-2 pb-1 text-xs font-medium text-muted">{heading}</div>
  );
  return <Command.Group heading={title}>{children}</Command.Group>;
}

type OptionProps = Omit<ComponentProps<typeof Command.Item>, "className"> & {
  value: string;
  icon?: ReactNode;
  detail?: ReactNode;
  aside?: ReactNode;
  checked?: boolean;
};

export function Option({ icon, detail, aside, checked, children, ...rest }: OptionProps): ReactNode {
  return (
    <Command.Item className="option [&>svg]:text-muted" {...rest}>
      {icon}
      <span className="min-w-0 flex-1">
        <span className="block truncate">{children}</span>
        {detail && <span className="block truncate text-xs text-muted">{detail}</span>}
      </span>
      {aside && <span className="shrink-0 text-xs text-faint">{aside}</span>}
      {checked && <Check />}
    </Command.Item>
  );
}

/** Whether the text holds every word of the query. */
export function matches(text: string, query: string): boolean {
  const haystack = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
