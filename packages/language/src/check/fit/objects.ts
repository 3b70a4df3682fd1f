import { fieldType, readField, requiredKeys } from "../../types/parts.ts";
import { membersOf, UNDEFINED, type Field, type ObjectType, type Type } from "../../types/type.ts";
import { union } from "../../types/union.ts";
import { nearMatches } from "../suggest.ts";
import { under, type Misfit } from "./misfit.ts";

type Fit = (source: Type, target: Type) => Misfit[];

export function fitObject(source: ObjectType, target: ObjectType, fit: Fit): Misfit[] {
  const misfits: Misfit[] = [];
  const unknown: string[] = [];
  for (const [key, field] of source.fields) {
    const wanted = target.fields.get(key);
    if (!wanted && isRefused(field, key, target)) unknown.push(key);
    else if (wanted || target.rest) {
      const found = fit(fieldType(source, key, field), wanted ? readField(wanted) : union([target.rest!(), UNDEFINED]));
      if (found.length > 0) misfits.push(...under(key, found));
    }
  }
  if (source.rest && target.rest)
    misfits.push(
      ...fit(source.rest(), union([target.rest(), UNDEFINED])).map((misfit) => ({
        ...misfit,
        path: ["*", ...misfit.path],
      })),
    );
  const missing = source.rest ? [] : requiredKeys(target).filter((key) => !source.fields.has(key));
  return unknown.length + missing.length === 0
    ? misfits
    : [...explainKeys(unknown, missing, source, target), ...misfits];
}

/** A field that the workflow wrote must be listed. One that came with a service's data need only be allowed. */
function isRefused(field: Field, key: string, { rest, schema }: ObjectType): boolean {
  if (schema?.["x-refused"] && Object.hasOwn(schema["x-refused"], key)) return true;
  return !rest && (field.entry !== undefined || (schema?.additionalProperties === false && !field.optional));
}

/** A misspelt or misplaced key is both unknown and missing, yet it is one mistake. */
function explainKeys(unknown: string[], missing: string[], source: ObjectType, target: ObjectType): Misfit[] {
  const choices = [...target.fields.keys()];
  const unused = choices.filter((key) => !source.fields.has(key));
  const absent = new Set(missing);
  const misfits: Misfit[] = [];
  const reported = new Set<string>();
  for (const key of unknown.slice(0, 20)) {
    const base = { kind: "unknown", severity: "error", path: [key], choices } satisfies Partial<Misfit>;
    const refused = target.schema?.["x-refused"];
    if (refused && Object.hasOwn(refused, key)) {
      misfits.push({ ...base, suggestions: [], refusal: refused[key] });
      continue;
    }
    const home = homeOf(key, target);
    if (home !== undefined) {
      if (!reported.has(home))
        misfits.push({ ...base, suggestions: [`${home}.${key}`], advice: `Put it inside "${home}".` });
      reported.add(home);
      absent.delete(home);
      continue;
    }
    const wrapped = membersOf(source.fields.get(key)!.type()).find((member) => member.kind === "object");
    const inner = [...(wrapped?.fields.keys() ?? [])];
    if (inner.length > 0 && inner.every((name) => unused.includes(name))) {
      misfits.push({ ...base, suggestions: inner, advice: "Write its fields directly, without it." });
      for (const name of inner) absent.delete(name);
      continue;
    }
    const matches = nearMatches(key, unused);
    if (matches.suggestions.length === 0 && absent.size === 1 && unknown.length === 1)
      matches.suggestions = [...absent];
    absent.delete(matches.suggestions.find((name) => absent.has(name)) ?? "");
    misfits.push({ ...base, ...matches });
  }
  for (const key of absent)
    misfits.push({ kind: "missing", severity: "error", path: [key], wanted: target.fields.get(key)!.type() });
  return misfits;
}

/** The target's part that has this field, such as `body`. */
function homeOf(key: string, target: ObjectType): string | undefined {
  if (target.fields.size > 30) return undefined;
  for (const [name, field] of target.fields) {
    if (membersOf(field.type()).some((member) => member.kind === "object" && member.fields.has(key))) return name;
  }
  return undefined;
}
