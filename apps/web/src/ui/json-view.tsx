import { stringifyJson } from "@heddle/language/values/json";
import { fieldInWords } from "@heddle/language/views/describe-input";
import { fieldOf, itemOf, type Known } from "@heddle/language/views/labels";
import { capitalize } from "@heddle/language/views/words";
import { ChevronRight } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import { plural } from "@/lib/format";

const PAGE = 50;
const LONG_TEXT = 600;
const OPEN_LEVELS = 2;
const HEADINGS = ["name", "title", "subject", "email"];

/** What ids stand for, such as a channel's name. Shown beside each. */
export const KnownNames = createContext<ReadonlyMap<string, string>>(new Map());

/**
 * Any data as named rows that fold. It draws only what is open, so a large value costs little. Fields
 * that are `known` go by their labels.
 */
export function JsonView({ value, known }: { value: unknown; known?: Known }): ReactNode {
  return (
    <div className="text-xs leading-5">
      {hasEntries(value) ? <Rows value={value} known={known} depth={0} /> : <Leaf value={value} />}
    </div>
  );
}

function hasEntries(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function Rows({ value, known, depth }: { value: object; known?: Known; depth: number }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const entries = Object.entries(value);
  const isList = Array.isArray(value);
  return (
    <>
      {entries.slice(0, shown).map(([key, item], index) => {
        const field = isList ? itemOf(known) : fieldOf(known, key);
        const name = isList ? `Item ${index + 1}` : field ? capitalize(fieldInWords(known, key)) : key;
        if (hasEntries(item)) {
          return (
            <Group
              key={key}
              name={name}
              value={item}
              known={field}
              depth={depth + 1}
              open={depth < OPEN_LEVELS && entries.length <= 12}
            />
          );
        }
        return (
          <div key={key} className="flex gap-3 py-0.5">
            <span title={key} className="max-w-[45%] min-w-16 shrink-0 wrap-anywhere text-muted">
              {name}
            </span>
            <Leaf value={item} />
          </div>
        );
      })}
      {entries.length > shown && (
        <button type="button" className="link" onClick={() => setShown(shown * 4)}>
          Show more ({entries.length - shown} left)
        </button>
      )}
    </>
  );
}

/** What tells one record from the next, such as its name. */
export function headingOf(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const texts = Object.entries(value).filter(([, field]) => typeof field === "string" && field !== "");
  return HEADINGS.map((heading) => texts.find(([key]) => key.toLowerCase() === heading)?.[1]).find(Boolean);
}

function Group(props: { name: string; value: object; known?: Known; depth: number; open: boolean }): ReactNode {
  const [open, setOpen] = useState(props.open);
  const count = Object.keys(props.value).length;
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex max-w-full items-center gap-1 py-0.5 text-left wrap-anywhere text-muted hover:text-fg"
      >
        <span className="max-w-[70%] shrink-0">{props.name}</span>
        <span className="truncate text-faint">
          · {headingOf(props.value) ?? plural(count, Array.isArray(props.value) ? "item" : "field")}
        </span>
        <ChevronRight className={open ? "size-3 rotate-90" : "size-3"} />
      </button>
      {open && (
        <div className="ml-0.5 border-l pl-3">
          <Rows value={props.value} known={props.known} depth={props.depth} />
        </div>
      )}
    </div>
  );
}

function Leaf({ value }: { value: unknown }): ReactNode {
  const [whole, setWhole] = useState(false);
  const names = use(KnownNames);
  if (value == null || value === "" || typeof value === "object") {
    const what =
      value == null ? "nothing" : value === "" ? "empty text" : Array.isArray(value) ? "empty list" : "no fields";
    return <span className="text-faint italic">{what}</span>;
  }
  if (typeof value === "boolean") return <span className="text-accent-text">{value ? "Yes" : "No"}</span>;
  if (typeof value !== "string") {
    return <span className="font-mono wrap-anywhere text-accent-text">{stringifyJson(value)}</span>;
  }
  if (names.has(value)) {
    return (
      <span className="min-w-0 wrap-anywhere">
        {names.get(value)} <span className="text-faint">{value}</span>
      </span>
    );
  }
  const cut = !whole && value.length > LONG_TEXT;
  return (
    <span className="min-w-0 whitespace-pre-wrap wrap-anywhere">
      {cut ? `${value.slice(0, LONG_TEXT)}… ` : value}
      {cut && (
        <button type="button" className="link" onClick={() => setWhole(true)}>
          Show all
        </button>
      )}
    </span>
  );
}
