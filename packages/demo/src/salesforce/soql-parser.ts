import { Refusal } from "./org.ts";

/** A literal as it was written: text keeps its quotes and its backslashes. */
export type Comparison = { path: string; operator: string; literals: string[] };
export type Condition = Comparison | { all: Condition[] } | { any: Condition[] } | { not: Condition };

export type Query = {
  select: string[];
  from: string;
  where: Condition;
  order: { path: string; descending: boolean; nullsLast: boolean }[];
  limit: number;
};

const TOKEN = /'(?:[^'\\\n]|\\.)*'|[\w.:+-]+|[!<>]=|\S/g;
const SINGLE = ["=", "!=", "<", "<=", ">", ">=", "LIKE"];

export function malformed(message: string): Refusal {
  return new Refusal("MALFORMED_QUERY", message);
}

export function parseQuery(text: string): Query {
  const tokens = (text.match(TOKEN) ?? []).toReversed();
  const unexpected = (): Refusal => malformed(`unexpected token: '${tokens.at(-1) ?? "<EOF>"}'`);
  const accept = (word: string): boolean => tokens.at(-1)?.toUpperCase() === word && tokens.pop() !== undefined;

  function expect(word: string): void {
    if (!accept(word)) throw unexpected();
  }

  function take(pattern: RegExp): string {
    if (!pattern.test(tokens.at(-1) ?? "")) throw unexpected();
    return tokens.pop() as string;
  }

  function list<Item>(read: () => Item, separator = ","): Item[] {
    const items = [read()];
    while (accept(separator)) items.push(read());
    return items;
  }

  const path = (): string => take(/^[a-z][\w.]*$/i);
  const literal = (): string => take(/^('.*'|[\w-].*)$/);

  function bracketed<Item>(read: () => Item): Item {
    const inner = read();
    expect(")");
    return inner;
  }

  function term(): Condition {
    if (accept("NOT")) return { not: term() };
    if (accept("(")) return bracketed(condition);
    const left = path();
    const single = SINGLE.find(accept);
    if (single) return { path: left, operator: single, literals: [literal()] };
    const operator = (accept("NOT") ? "NOT " : "") + take(/^(in|includes|excludes)$/i).toUpperCase();
    expect("(");
    return { path: left, operator, literals: bracketed(() => list(literal)) };
  }

  /** SOQL has no precedence: AND and OR mix only through brackets. */
  function condition(): Condition {
    const first = term();
    if (accept("OR")) return { any: [first, ...list(term, "OR")] };
    return accept("AND") ? { all: [first, ...list(term, "AND")] } : first;
  }

  function sortKey(): Query["order"][number] {
    const by = path();
    const descending = !accept("ASC") && accept("DESC");
    return { path: by, descending, nullsLast: accept("NULLS") && take(/^(first|last)$/i).toUpperCase() === "LAST" };
  }

  expect("SELECT");
  const select = list(path);
  expect("FROM");
  const query: Query = {
    select,
    from: path(),
    where: accept("WHERE") ? condition() : { all: [] },
    order: accept("ORDER") && accept("BY") ? list(sortKey) : [],
    limit: accept("LIMIT") ? Number(take(/^\d+$/)) : Infinity,
  };
  if (tokens.length > 0) throw unexpected();
  return query;
}
