import { PEOPLE } from "@heddle/demo/people";
import { type Catalog, isJsonObject, type Json } from "@heddle/language";
import type { Call } from "./workspace.ts";

/** Everything that the workspace's lookups know, in both directions. */
export type Directory = {
  /** Replaces each id by its name. In a field that takes a person, an address is a name too. */
  withNames(value: Json, field?: string): Json;
  /** Replaces each `@lookup:name` by its id. */
  withIds(value: Json): Json;
};

/** These lookups' ids are small numbers, which could be any other value too. */
const NUMBERED = ["snipeIt.category"];

function mapTexts(value: Json, replace: (text: string, field?: string) => string, field?: string): Json {
  if (typeof value === "string") return replace(value, field);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, replace, field));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, item === undefined ? item : mapTexts(item, replace, key)]),
  );
}

export async function readDirectory(call: Call, catalog: Catalog): Promise<Directory> {
  const names = new Map<string, string>();
  const ids = new Map<string, string>();
  const lookups = catalog.apps.flatMap((app) => app.lookups).filter(({ name }) => !NUMBERED.includes(name));
  for (const { name: lookup } of lookups) {
    // The demo company does not have every object that a lookup could list.
    const { options } = await call("catalog.lookup", { lookup }).catch(() => ({ options: [] }));
    for (const { id, name } of options) {
      names.set(id, name);
      ids.set(`@${lookup}:${name}`, id);
    }
  }
  const people = new Map(PEOPLE.map(({ email, name }) => [email, name]));
  const nameOf = (text: string, field?: string): string =>
    names.get(text) ?? (field === "user" ? people.get(text) : undefined) ?? text;
  const idOf = (text: string): string => {
    if (!/^@\w+\.\w+:/.test(text)) return text;
    if (!ids.has(text)) throw new Error(`The demo company has no ${text}.`);
    return ids.get(text) as string;
  };
  return {
    withNames: (value, field) => mapTexts(value, nameOf, field),
    withIds: (value) => mapTexts(value, idOf),
  };
}
