import type { Expression } from "@heddle/language";
import { Clock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { NodeIcon } from "@/canvas/node-look";
import { type DataOption, optionsOf } from "./data-options";
import { member } from "./expressions";
import type { DataScope, DataSource } from "./form-context";
import { matches, Option, OptionGroup, OptionList } from "./option-list";
import { TYPE_NAMES, type ValueType } from "./schema-traits";
import { dayOf, NOW } from "./times";

const SHOWN_FOR_A_SOURCE = 40;
const SHOWN_SOURCES = 12;
const TIMES = [
  { label: "Today", words: "today the current date day", make: () => dayOf(NOW) },
  { label: "The current time", words: "the current time now", make: () => NOW },
];

type Props = {
  scope: DataScope;
  /** Only data of this type, or of no known type, is offered. */
  wanted?: ValueType;
  onPick(expression: Expression, type: ValueType): void;
};

/** What the steps before this one make available, the nearest first. */
export function DataPicker({ scope, wanted, onPick }: Props): ReactNode {
  const [query, setQuery] = useState("");
  const fits = ({ type }: DataOption): boolean => !wanted || type === wanted || type === "any";
  // A source's own words count only when no field has them all, or "email" would list all that an email step gives.
  const isField = scope.sources.some((source) =>
    optionsOf(source).some(({ labels }) => labels.length > 0 && matches(labels.join(" "), query)),
  );
  const wordsOf = (source: DataSource, { labels }: DataOption): string =>
    `${isField && labels.length > 0 ? "" : source.label} ${labels.join(" ")}`;
  const groups = scope.sources
    .toReversed()
    .map((source) => {
      const options = optionsOf(source);
      const listed = options.filter((option) => fits(option) && matches(wordsOf(source, option), query));
      return {
        source,
        options: listed.length > 0 ? listed : typedFields(options, query.trim()),
        guessed: listed.length === 0,
      };
    })
    .filter(({ options }) => options.length > 0)
    .toSorted((a, b) => Number(a.guessed) - Number(b.guessed));
  // The event is the farthest source, and the one wanted most.
  const shown = groups.filter(({ source }, at) => at < SHOWN_SOURCES || source === scope.sources[0]);
  const cut = shown.length < groups.length || groups.some(({ options }) => options.length > SHOWN_FOR_A_SOURCE);

  return (
    <OptionList
      label="Search the data"
      query={query}
      onQuery={setQuery}
      empty={
        query || !wanted ? undefined : `No earlier step gives ${wanted === "list" ? "a list" : "this kind of value"}.`
      }
      footer={cut && "There is more. Type to find it."}
    >
      {shown.map(({ source, options }) => (
        <OptionGroup
          key={source.name}
          heading={
            <>
              <NodeIcon look={source.look} size="sm" />
              <span className="truncate">{source.label}</span>
            </>
          }
        >
          {options.slice(0, SHOWN_FOR_A_SOURCE).map(({ labels, expression, type, isTime, sample }, at) => (
            <Option
              key={at}
              value={`${source.name} ${labels.join(".")} ${at}`}

              aside={isTime ? "Date" : TYPE_NAMES[type]}
              onSelect={() => onPick(expression, type)}
            >
              {labels.length > 1 && <span className="text-muted">{labels.slice(0, -1).join(" › ")} › </span>}
              {labels.at(-1) ?? (type === "object" ? "All of it" : source.label)}
              {sample && <span className="ml-2 text-xs text-faint"> {sample}</span>}
            </Option>
          ))}
        </OptionGroup>
      ))}
      {TIMES.filter(({ words }) => (!wanted || wanted === "text") && matches(words, query)).map(({ label, make }) => (
        <Option key={label} value={label} icon={<Clock />} aside="Date" onSelect={() => onPick(make(), "text")}>
          {label}
        </Option>
      ))}
    </OptionList>
  );
}

/** Data with no known shape can still be read by a field's typed name. */
function typedFields(options: DataOption[], query: string): DataOption[] {
  if (!/^[\p{L}\p{N}_-]+(\.[\p{L}\p{N}_-]+)*$/u.test(query)) return [];
  const keys = query.split(".");
  return options
    .filter(({ open, labels }) => open && labels.length < 2)
    .map(({ labels, expression }) => ({
      labels: [...labels, ...keys],
      expression: keys.reduce((object, key) => member(object, key), expression),
      type: "any",
      open: true,
    }));
}
