import { STAGES } from "./catalog.ts";
import type { Chance } from "./chance.ts";

export type Sort = "text" | "number" | "flag" | "stage" | "maybeText" | "texts" | "numbers" | "contact" | "contacts";
export type Name = { code: string; sort: Sort; variable?: boolean };

/** A way to spoil a piece of code. `typed` says that TypeScript's types can express the mistake. */
export type Mistake = { code: string; expected: string; typed: boolean };

export type Source = {
  chance: Chance;
  fresh(): string;
  /** Gives the sound code, or one of the mistakes if this is the place to make one. */
  site(sound: string, mistakes: () => Mistake[]): string;
};

export const WORDS = ["alpha", "Beta Ray", "zażółć", "a,b", "O'Neil", " padded ", "", "日本", "12"];

const typed = (expected: string, code: string): Mistake => ({ code, expected, typed: true });

/** Well-typed code of a sort. It knows nothing of the checker, and never joins null or NaN into text. */
export function expressionOf(source: Source, sort: Sort, names: Name[], depth: number): string {
  const { chance } = source;
  const of = (inner: Sort): string => expressionOf(source, inner, names, depth - 1);
  const arrow = (item: Sort, result: Sort): string => {
    const name = source.fresh();
    return `(${name}) => ${expressionOf(source, result, [...names, { code: name, sort: item }], depth - 1)}`;
  };
  const known = (wanted: Sort = sort): string => {
    const { code } = chance.pick(names.filter((name) => name.sort === wanted));
    return source.site(code, () => [
      typed("unknown-name", `missing${code.replace(/\W/g, "")}`),
      typed("unknown-field", `${code}.nothere`),
    ]);
  };
  const field = (name: string): string =>
    `${of("contact")}.${source.site(name, () => [typed("unknown-field", `${name}z`)])}`;
  const method = (name: string): string => source.site(name, () => [typed("unknown-field", `${name}z`)]);
  const amount = (): string =>
    source.site(of("number"), () => [typed("type-mismatch", '"7"'), typed("type-mismatch", "trigger.tags")]);
  const word = (): string => JSON.stringify(chance.pick(WORDS));
  const choice = (): string => `(${of("flag")} ? ${of(sort)} : ${of(sort)})`;
  const guarded = (): string => {
    const contact = chance.pick(names.filter((name) => name.sort === "contact")).code;
    return chance.pick([
      `(${contact}.email ? ${contact}.email.toLowerCase() : "none")`,
      `(${contact}.email === null ? "none" : ${contact}.email)`,
      `(${contact}.manager && ${contact}.manager.email ? ${contact}.manager.email : "none")`,
      `(typeof ${contact}.email === "string" ? ${contact}.email.trim() : "none")`,
      `(${contact}.manager?.active ? ${contact}.manager.name : "none")`,
    ]);
  };
  const forms: Record<Sort, (() => string)[]> = {
    text: [
      () => `\`\${${of("text")}} ${chance.pick(WORDS)} \${${of(chance.pick(["number", "flag", "stage"]))}}\``,
      () => `(${of("text")} + ${chance.oneIn(2) ? word() : of("number")})`,
      () => `${of("text")}.${method(chance.pick(["trim", "toUpperCase", "toLowerCase", "trimEnd"]))}()`,
      () => `${of("text")}.slice(${chance.below(3)}, ${amount()})`,
      () => `${of("text")}.replaceAll(${word()}, ${word()})`,
      () => `${of("text")}.padStart(${chance.below(9)}, "0")`,
      () => `(${of("number")}).toFixed(${chance.below(3)})`,
      () => `${of(chance.pick(["texts", "numbers"]))}.join(${word()})`,
      () => `(${of("maybeText")} ?? ${word()})`,
      () => `(${of("maybeText")} || ${known()})`,
      () => `String(${of("number")})`,
      () => `JSON.stringify({ a: ${of("numbers")}, b: ${of("maybeText")} })`,
      () => field("name"),
      guarded,
      choice,
    ],
    number: [
      () => `(${of("number")} + ${chance.below(100)})`,
      () => `(${amount()} ${chance.pick(["-", "*"])} ${chance.pick(["3", "0.5", "-2"])})`,
      () => `(${amount()} ${chance.pick(["/ 4", "% 7"])})`,
      () => `(${of("number")} - ${amount()})`,
      () => `Math.${chance.pick(["round", "abs", "floor"])}(${amount()})`,
      () => `Math.max(0, ...${of("numbers")})`,
      () => `${of(chance.pick(["text", "texts", "contacts"]))}.length`,
      () => `${of("numbers")}.reduce((sum, next) => sum + next, 0)`,
      () => `${of("texts")}.indexOf(${of("text")})`,
      () => `${of("contacts")}.findIndex(${arrow("contact", "flag")})`,
      () => `Object.keys(${of("contact")}).length`,
      () => `(${known("contact")}.manager?.score ?? -1)`,
      () => field("score"),
      choice,
    ],
    flag: [
      () => `(${of("number")} ${chance.pick(["<", "<=", ">", ">="])} ${amount()})`,
      () =>
        `(String(${of("text")}) ${chance.pick(["===", "!=="])} ${source.site(word(), () => [typed("type-mismatch", "5")])})`,
      () =>
        `(trigger.contacts.concat(${of("contact")})[0].stage === ${source.site(JSON.stringify(chance.pick(STAGES)), () => [typed("invalid-value", '"Closed won"')])})`,
      () => `(${of("flag")} ${chance.pick(["&&", "||"])} ${of("flag")})`,
      () => `!${of("flag")}`,
      () => `${of("text")}.${method(chance.pick(["includes", "startsWith"]))}(${word()})`,
      () => `${of("contacts")}.${chance.pick(["some", "every"])}(${arrow("contact", "flag")})`,
      () => `Boolean(${of("maybeText")})`,
    ],
    stage: [() => field("stage"), choice],
    maybeText: [
      () => `${of("contacts")}.find(${arrow("contact", "flag")})?.name`,
      () => `${of("contacts")}.at(-1)?.email?.trim()`,
      () => `${of("texts")}.at(${chance.below(4) - 1})`,
    ],
    texts: [
      () => `[${of("text")}, ...${of("texts")}]`,
      () => `${of("text")}.split(${word()})`,
      () => `${of("contacts")}.${method("map")}(${arrow("contact", "text")})`,
      () => `${of("contacts")}.flatMap(${arrow("contact", "texts")}).slice(0, 5)`,
      () => `${of("texts")}.filter(${arrow("text", "flag")})`,
      () => `${of("texts")}.${chance.pick(["toSorted", "toReversed"])}()`,
      () => `Object.entries({ x: ${of("number")}, y: 2 }).map(([key, value]) => key + value)`,
      () => field("tags"),
    ],
    numbers: [
      () => `[${of("number")}, ${chance.below(9)}]`,
      () => `${of("texts")}.map(${arrow("text", "number")})`,
      () => `${of("numbers")}.toSorted((a, b) => b - a)`,
      () => `${of("numbers")}.concat(${of("numbers")}).slice(-4)`,
    ],
    contact: [() => `(${of("contacts")}.find(${arrow("contact", "flag")}) ?? ${known()})`, choice],
    contacts: [
      () => `${of("contacts")}.filter(${arrow("contact", "flag")})`,
      () => `[${of("contact")}, ${of("contact")}]`,
    ],
  };
  return depth <= 0 || chance.oneIn(4) ? known() : chance.pick(forms[sort])();
}
