// Everyday JavaScript that workflows lack, each with what to write instead.

const DATES = "Times are ISO text: use now(), dates.add, dates.diff and dates.format.";
const WAIT = 'Use await wait.for({ duration: "10m" }).';
const FORMAT = "Use numbers.format, numbers.currency or dates.format.";
const SANDBOX = "Do this in code.run, which takes any TypeScript.";

const GLOBALS = new Map(
  Object.entries({
    Date: DATES,
    Promise:
      "Use await parallel({ a: async () => { … } }) for branches, or await each(list, async (item) => { … }) for a list.",
    console: "Remove it: each step's input and output are in the run's history. To keep a value, return it.",
    fetch: "Use await http.request({ method, url }).",
    setTimeout: WAIT,
    setInterval: WAIT,
    Set: "To drop repeats, use list.filter((item, index) => list.indexOf(item) === index).",
    Map: "Use a plain object, built with Object.fromEntries.",
    RegExp: "Use includes, startsWith, split or replaceAll with plain text, or code.run.",
    Intl: FORMAT,
    Error: "To fail, write throw new Error(text) as a statement.",
    process: "Workflows have no environment. Keep secrets in a connection.",
    require: "Workflows import only from the SDK. Put other code in code.run.",
    encodeURI: "Use encodeURIComponent. Values joined into a url input are escaped already.",
    URL: "Give http.request a url and a query.",
    URLSearchParams: "Give http.request a query.",
    structuredClone: "Values never change, so use the value itself.",
    ...Object.fromEntries(
      [
        "globalThis",
        "window",
        "document",
        "eval",
        "Function",
        "Reflect",
        "Symbol",
        "BigInt",
        "Buffer",
        "crypto",
        "atob",
        "btoa",
        "decodeURIComponent",
      ].map((name) => [name, SANDBOX]),
    ),
  }),
);

const METHODS = new Map(
  Object.entries({
    push: "Values never change: declare the list with let, and write @ = [...@, item].",
    unshift: "Values never change: declare the list with let, and write @ = [item, ...@].",
    pop: "Use @.at(-1) for the last item, and @.slice(0, -1) for the rest.",
    shift: "Use @[0] for the first item, and @.slice(1) for the rest.",
    splice: "Use slice or filter, which give a new list.",
    sort: "Use toSorted, which gives a new list.",
    reverse: "Use toReversed, which gives a new list.",
    fill: "Use map, which gives a new list.",
    forEach: "Use for (const item of @) { … }.",
    entries: "Use map((item, index) => …). It works only in for (const [index, item] of @.entries()).",
    // oxlint-disable-next-line unicorn/no-thenable -- a table of text, which nothing awaits
    then: "Use const result = await app.step({ … }).",
    catch: "Use try { await app.step({ … }); } catch (error) { … }.",
    substr: "Use slice.",
    match: "Use includes, startsWith or split, or code.run.",
    hasOwnProperty: "Use value.key !== undefined.",
    toLocaleDateString: FORMAT,
    toLocaleLowerCase: "Use toLowerCase.",
    toLocaleUpperCase: "Use toUpperCase.",
    toISOString: DATES,
    getTime: DATES,
    "Math.random": "A run must give the same result when it is replayed. Use code.run, whose result is recorded.",
    "Object.assign": "Use a spread: { ...first, ...second }.",
    "Object.groupBy": "Use filter for each group, or reduce.",
    "Object.hasOwn": "Use value.key !== undefined.",
    "Array.from": "Use a spread, [...list], or map.",
  }),
);

export function foreignGlobalAdvice(name: string): string | undefined {
  return GLOBALS.has(name) ? `${name} is not supported. ${GLOBALS.get(name)}` : undefined;
}

/** `owner` is the code that the method is called on. */
export function foreignMethodAdvice(method: string, owner = "list"): string | undefined {
  return METHODS.has(method)
    ? `${method} is not supported. ${METHODS.get(method)!.replaceAll("@", () => owner)}`
    : undefined;
}

export function sandboxAdvice(name: string): string {
  return `${name} is not supported. ${SANDBOX}`;
}
