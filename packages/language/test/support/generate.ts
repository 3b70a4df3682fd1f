import type { Json, JsonObject } from "../../src/index.ts";
import { list, number, object, STAGES, text } from "./catalog.ts";
import { Chance } from "./chance.ts";
import { expressionOf, WORDS, type Mistake, type Name, type Sort, type Source } from "./generate-expressions.ts";

export type Generated = {
  source: string;
  /** The one mistake that it holds, if it was asked for. */
  mistake?: { code: string; line: number; typed: boolean };
};

type Place = { names: Name[]; depth: number; inLoop: boolean; concurrent: boolean };

const MARK = "\u0001";
const contactSchema = object({
  id: text,
  name: text,
  score: number,
  active: { type: "boolean" },
  tags: list(text),
  stage: { enum: STAGES },
  email: { type: ["string", "null"] },
  "manager?": { $ref: "#/$defs/contact" },
});
const contactRef = { $ref: "#/$defs/contact" };
const EVENT_SCHEMA = object(
  {
    title: text,
    count: number,
    urgent: { type: "boolean" },
    stage: { enum: STAGES },
    "note?": text,
    tags: list(text),
    scores: list(number),
    owner: contactRef,
    contacts: list(contactRef),
  },
  { $defs: { contact: contactSchema } },
);
const EVENT_SORTS: Record<string, Sort> = {
  title: "text",
  count: "number",
  urgent: "flag",
  stage: "stage",
  note: "maybeText",
  tags: "texts",
  scores: "numbers",
  owner: "contact",
  contacts: "contacts",
};
const ITEMS: [Sort, Sort][] = [
  ["texts", "text"],
  ["numbers", "number"],
  ["contacts", "contact"],
];

const mistake = (expected: string, code: string, typed = true): Mistake => ({ expected, code, typed });

/** A workflow for the test catalog, the same for the same seed. With `spoil`, it holds exactly one mistake. */
export function generateWorkflow(seed: number, spoil = false): Generated {
  const sound = write(seed, -1);
  if (!spoil) return { source: sound.source };
  for (let target = new Chance(~seed).below(sound.sites); ; target = (target + 1) % sound.sites) {
    const { source, made } = write(seed, target);
    const at = source.indexOf(MARK);
    if (at < 0 || at !== source.lastIndexOf(MARK)) continue;
    return {
      source: source.replace(MARK, ""),
      mistake: { code: made!.expected, typed: made!.typed, line: source.slice(0, at).split("\n").length },
    };
  }
}

function write(seed: number, target: number): { source: string; sites: number; made?: Mistake } {
  let [sites, count] = [0, 0];
  let made: Mistake | undefined;
  const source: Source = {
    chance: new Chance(seed),
    fresh: () => `v${++count}`,
    site(sound, mistakes) {
      if (sites++ !== target) return sound;
      made = new Chance(seed + target).pick(mistakes());
      return made.code.includes(MARK) ? made.code : MARK + made.code;
    },
  };
  const names = Object.entries(EVENT_SORTS).map(([key, sort]) => ({ code: `trigger.${key}`, sort }));
  const body = block(source, { names, depth: 3, inLoop: false, concurrent: false }, 3, (place) => {
    const values = place.names.slice(names.length).map(({ code }) => code);
    return `return [${values.join(", ")}];`;
  });
  const imports = 'import { workflow, triggers, each, parallel, chat, crm } from "./heddle.sdk";';
  const head = `export default workflow({\nname: "Seed ${seed}",\ntrigger: triggers.manual({ input: ${JSON.stringify(EVENT_SCHEMA)} }),`;
  return { source: `${imports}\n${head}\nasync run(trigger) ${body},\n});\n`, sites, made };
}

function block(source: Source, outer: Place, least = 1, last?: (place: Place) => string): string {
  const place = { ...outer, names: [...outer.names] };
  const lines = source.chance.some(
    least,
    least + 2,
    () => source.site("", () => strayStatements(place)) + statement(source, place),
  );
  return `{\n${[...lines, ...(last ? [last(place)] : [])].join("\n")}\n}`;
}

function strayStatements({ concurrent, names }: Place): Mistake[] {
  const shared = concurrent ? [] : names.filter(({ variable }) => variable);
  return [
    mistake("unknown-step", 'await chat.pots({ channel: "a", text: "b" });\n'),
    mistake("missing-input", 'await chat.post({ channel: "a" });\n'),
    mistake("unknown-input", `await crm.updateDeal({\nid: "a",\nfields: {\n${MARK}amont: 1,\n},\n});\n`),
    mistake("unknown-input", `await chat.post({\n${MARK}chanel: "a",\ntext: "b" });\n`),
    mistake("invalid-value", `await crm.updateDeal({ id: "a", fields: {\nstage: ${MARK}"Won" } });\n`),
    mistake("invalid-value", 'await crm.findContacts({ query: "a", limit: 201 });\n', false),
    mistake("invalid-value", `const bad = await crm.getRecord({ object: "Acount", id: "a" });\n`),
    mistake(
      "unknown-field",
      `const bad = await crm.getRecord({ object: "Account", id: "a" });\nconst worse = ${MARK}bad.stage;\n`,
    ),
    mistake("type-mismatch", "for (const bad of trigger.owner) {\nconst worse = bad.name;\n}\n"),
    mistake("type-mismatch", `let bad = 1;\n${MARK}bad = "a";\n`),
    mistake("unknown-name", "const bad = late;\nconst late = 1;\n"),
    mistake("unknown-name", `if (trigger.count > 1) {\nconst inner = 1;\n}\nconst bad = ${MARK}inner;\n`),
    mistake("unresolved", 'await chat.post({ channel: "a", text: "Hi {{trigger.title}}" });\n', false),
    mistake(
      "unreachable",
      `if (trigger.count > 1) {\nthrow new Error("a");\n${MARK}await crm.archive({ id: "a" });\n}\n`,
      false,
    ),
    mistake("race", `let bad = 0;\nawait each(trigger.tags, async (tag) => {\n${MARK}bad = bad + 1;\n});\n`, false),
    ...shared.map(({ code }) => mistake("type-mismatch", `${code} = trigger.owner;\n`)),
  ];
}

function statement(source: Source, place: Place): string {
  const { chance } = source;
  const of = (sort: Sort, depth = 2): string => expressionOf(source, sort, place.names, depth);
  const input = (sort: Sort, wrong: Sort): string =>
    source.site(of(sort), () => [mistake("type-mismatch", place.names.find((name) => name.sort === wrong)!.code)]);
  const inner = (more: Partial<Place> = {}, added: Name[] = [], last?: (place: Place) => string): string =>
    block(source, { ...place, depth: place.depth - 1, names: [...place.names, ...added], ...more }, 1, last);
  const callback = (added: Name[], result: Sort): string =>
    inner(
      {
        inLoop: false,
        concurrent: true,
        names: [...place.names.map((name) => ({ ...name, variable: false })), ...added],
      },
      [],
      ({ names }) => `return ${expressionOf(source, result, names, 1)};`,
    );
  const name = source.fresh();
  const declare = (code: string, ...added: [string, Sort][]): string => {
    place.names.push(
      ...added.map(([suffix, sort]) => ({ code: name + suffix, sort, variable: code.startsWith("let") })),
    );
    return code;
  };
  const [items, item] = chance.pick(ITEMS);
  const sort = chance.pick<Sort>(["text", "number", "texts", "numbers"]);
  const variables = place.names.filter(({ variable }) => variable);
  const assign = (): string => {
    const { code, sort: held } = chance.pick(variables);
    // Cut short, so that no loop makes a value grow without bound.
    return `${code} = ${of(held)}${held === "number" ? " % 1000" : ".slice(0, 6)"};`;
  };
  const simple = [
    () => `// Tell ${name}\nawait chat.post({\nchannel: "C1",\ntext: ${input("text", "texts")},\n});`,
    () =>
      declare(
        `const ${name} = await crm.findContacts({ query: ${input("text", "number")}, limit: 5 }, { retry: false });`,
        [".records", "contacts"],
        [".total", "number"],
      ),
    () => declare(`const ${name} = await crm.getContact({ id: ${of("text")} });`, ["", "contact"]),
    () =>
      declare(
        `const ${name} = await crm.getRecord({ object: "Deal", id: "d" });`,
        [".amount", "number"],
        [".stage", "stage"],
      ),
    () =>
      `await crm.updateDeal({ id: "d", fields: { stage: ${of("stage")}, amount: ${input("number", "text")}, notes: ${input("texts", "numbers")} } });`,
    () => declare(`const ${name} = ${of(sort, 3)};`, ["", sort]),
    () =>
      declare(
        `const ${name} = { a: ${of(sort)}, ...(${of("flag")} ? { b: ${of("text")} } : {}) };`,
        [".a", sort],
        [".b", "maybeText"],
      ),
    () => declare(`let ${name} = ${of(sort)};`, ["", sort]),
    () => declare(`let ${name}: string[] = [];`, ["", "texts"]),
    () =>
      `const ${name} = await crm.getPayment({ id: "p" });\nawait chat.post({ channel: "C2", text: ${name}.method === "card" ? ${name}.last4 : ${name}.iban });`,
    ...(variables.length > 0 ? [assign, assign, assign] : []),
    ...(place.inLoop ? [() => `if (${of("number")} > 20) ${chance.pick(["break", "continue"])};`] : []),
    ...(place.concurrent
      ? []
      : [() => `if (${of("number")} > 90) ${chance.pick(['return "early"', "throw new Error(trigger.title)"])};`]),
  ];
  const blocks = [
    () =>
      `if (${of("flag")}) ${inner()}${chance.oneIn(2) ? ` else if (${of("flag")}) ${inner()}` : ""}${chance.oneIn(2) ? ` else ${inner()}` : ""}`,
    () => `const ${name} = ${of("maybeText", 1)};\nif (${name}) ${inner({}, [{ code: name, sort: "text" }])}`,
    () => `for (const ${name} of ${of(items)}.slice(0, 3)) ${inner({ inLoop: true }, [{ code: name, sort: item }])}`,
    () =>
      `let ${name} = 0;\n// @limit 10\nwhile (${name} < ${chance.below(4)}) {\n${name} = ${name} + 1;${inner({ inLoop: true }, [{ code: name, sort: "number" }]).slice(1)}`,
    () =>
      declare(
        `const ${name} = await each(${of(items)}.slice(0, 3), async (${name}i, ${name}n) => ${callback(
          [
            { code: `${name}i`, sort: item },
            { code: `${name}n`, sort: "number" },
          ],
          item,
        )}, { concurrency: 2 });`,
        ["", items],
      ),
    () =>
      declare(
        `const ${name} = await parallel({\na: async () => ${callback([], sort)},\nb: async () => ${callback([], "text")},\n});`,
        [".a", sort],
        [".b", "text"],
      ),
    () =>
      `try ${inner({}, [], () => `if (${of("flag")}) await crm.archive({ id: "a" });`)} catch (${name}: any) ${inner({}, [], () => `await chat.post({ channel: "C3", text: ${name}.message });`)}`,
  ];
  return chance.pick(place.depth > 0 && chance.oneIn(3) ? blocks : simple)();
}

/** An event, and a result for each step, that fit the generated workflows. `crm.archive` always fails. */
export function generateData(seed: number): {
  trigger: JsonObject;
  results: Record<string, { output: Json } | { error: string }>;
} {
  const chance = new Chance(seed * 7 + 3);
  const word = (): string => chance.pick(WORDS);
  const amount = (): number => chance.pick([0, 1, 2.5, -3, 42, 100]);
  const contact = (): JsonObject => ({
    id: word(),
    name: word(),
    score: amount(),
    active: chance.oneIn(2),
    tags: chance.some(0, 3, word),
    stage: chance.pick(STAGES),
    email: chance.oneIn(3) ? null : word(),
    ...(chance.oneIn(3) && { manager: contact() }),
  });
  const contacts = (): Json => chance.some(0, 3, contact);
  const trigger = {
    title: word(),
    count: amount(),
    urgent: chance.oneIn(2),
    stage: chance.pick(STAGES),
    tags: chance.some(0, 3, word),
    scores: chance.some(0, 4, amount),
    owner: contact(),
    contacts: contacts(),
  };
  const outputs: Record<string, Json> = {
    "chat.post": { ts: word() },
    "crm.findContacts": { records: contacts(), total: amount() },
    "crm.getContact": contact(),
    "crm.getRecord": { stage: chance.pick(STAGES), amount: amount() },
    "crm.getPayment": chance.oneIn(2) ? { method: "card", last4: word() } : { method: "bank", iban: word() },
    "crm.updateDeal": { ok: true },
  };
  const results = Object.fromEntries(Object.entries(outputs).map(([name, output]) => [name, { output }]));
  return {
    trigger: chance.oneIn(2) ? trigger : { ...trigger, note: word() },
    results: { ...results, "crm.archive": { error: "Refused" } },
  };
}
