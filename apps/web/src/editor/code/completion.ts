import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import {
  type Catalog,
  findStep,
  findTrigger,
  type JsonObject,
  type JsonSchema,
  schemaAtPath,
  schemasFor,
} from "@heddle/language";
import {
  FUNCTIONS,
  LIBRARY_NAMES,
  LIST_METHODS,
  NUMBER_METHODS,
  TEXT_METHODS,
} from "@heddle/language/library/functions";
import { SDK_NAMES } from "@heddle/language/print/imports";
import { choicesOf, shapesOf, TYPE_NAMES, typeOfSchema } from "@/forms/schema-traits";

type SyntaxNode = ReturnType<ReturnType<typeof syntaxTree>["resolveInner"]>;

export type Surroundings = { catalog: Catalog; scope: { name: string; schema: JsonSchema }[] };

const HELPERS = [...new Set([...SDK_NAMES, ...LIBRARY_NAMES, "await", "const", "return"])];

const functionsOf = (owner: string): string[] =>
  [...FUNCTIONS.keys()].filter((name) => name.startsWith(`${owner}.`)).map((name) => name.slice(owner.length + 1));

const MEMBERS = new Map(
  Object.entries<string[]>({
    ...Object.fromEntries(Array.from(LIBRARY_NAMES, (owner) => [owner, functionsOf(owner)])),
    text: ["length", ...TEXT_METHODS.keys()],
    list: ["length", ...LIST_METHODS],
    number: [...NUMBER_METHODS.keys()],
  }).map(([owner, names]) => [owner, names.map((label): Completion => ({ label }))]),
);

/** Steps after an app's name, fields after a value, inputs within a call, and choices within a text. */
export function complete(context: CompletionContext, { catalog, scope }: Surroundings): CompletionResult | null {
  const node = syntaxTree(context.state).resolveInner(context.pos, -1);
  const text = (part: SyntaxNode): string => context.state.sliceDoc(part.from, part.to);
  if (node.name.endsWith("Comment") || node.name === "TemplateString") return null;
  if (node.name === "String") {
    const input = inputAround(node, text, catalog);
    const schema = input && schemaAtPath(input.root, input.path);
    const choices = schema
      ? shapesOf(schema, input.root).flatMap((shape) => choicesOf(shape) ?? shape.examples ?? [])
      : [];
    return { from: node.from + 1, options: choices.map((choice) => ({ label: String(choice) })), validFor: /^[^"']*$/ };
  }

  const chain = context.matchBefore(/[\p{L}\p{N}_$.?]*/u)!;
  const path = chain.text.replace(/^\.{3}/, "").split(/\??\./);
  const word = path.pop()!;
  const offer = (options: Completion[]): CompletionResult => ({
    from: context.pos - word.length,
    options,
    validFor: /^[\p{L}\p{N}_$]*$/u,
  });
  if (path.length > 0) return offer(membersOf(path, { catalog, scope }));
  if (word === "" && !context.explicit) return null;

  const atKey = /[{,]\s*$/.test(context.state.sliceDoc(Math.max(0, chain.from - 200), chain.from));
  const object = atKey
    ? [node, node.parent, node.parent?.parent].find(
        (part) => part?.name === "ObjectExpression" || part?.name === "ArrayExpression",
      )
    : undefined;
  const input = object?.name === "ObjectExpression" ? inputAround(object, text, catalog) : undefined;
  if (input) return offer(fieldsOf(input.root, input.path).map((field) => ({ ...field, apply: `${field.label}: ` })));
  return offer([
    ...scope.map(({ name, schema }) => ({ label: name, detail: TYPE_NAMES[typeOfSchema(schema)], boost: 2 })),
    ...catalog.apps
      .filter(({ steps }) => steps.length > 0)
      .map(({ name, title }) => ({ label: name, detail: title, boost: 1 })),
    ...HELPERS.map((label) => ({ label })),
  ]);
}

function membersOf([first, ...rest]: string[], { catalog, scope }: Surroundings): Completion[] {
  const value = scope.findLast(({ name }) => name === first);
  if (value) {
    const schema = schemaAtPath(value.schema, rest);
    return (schema && MEMBERS.get(typeOfSchema(schema, value.schema))) ?? fieldsOf(value.schema, rest);
  }
  const prefix = [...(first === "triggers" ? [] : [first]), ...rest, ""].join(".");
  const entries = catalog.apps.flatMap(
    (app) =>
      (first === "triggers" ? app.triggers : app.steps) as { name: string; title: string; description: string }[],
  );
  const options = entries
    .filter(({ name }) => name.startsWith(prefix))
    .map(({ name, title, description }): Completion => {
      const [label, more] = name.slice(prefix.length).split(".");
      return more ? { label: label! } : { label: label!, detail: title, info: description };
    });
  return options.length > 0 ? options : (MEMBERS.get(first!) ?? []);
}

function fieldsOf(root: JsonSchema, path: (string | number)[]): Completion[] {
  const schema = schemaAtPath(root, path);
  return (schema ? shapesOf(schema, root) : []).flatMap(({ properties = {}, required }) =>
    Object.entries(properties).map(([label, field]) => ({
      label,
      detail: TYPE_NAMES[typeOfSchema(field, root)],
      info: field.description,
      boost: required?.includes(label) ? 1 : 0,
    })),
  );
}

/** The input schema of the call around a piece of syntax, and the path to that piece. */
function inputAround(
  start: SyntaxNode,
  text: (node: SyntaxNode) => string,
  catalog: Catalog,
): { root: JsonSchema; path: (string | number)[] } | undefined {
  const path: (string | number)[] = [];
  let node = start;
  for (let parent = node.parent; parent && parent.name !== "ArgList"; node = parent, parent = node.parent) {
    if (parent.name === "Property") path.unshift(text(parent.firstChild!).replace(/^["']|["']$/g, ""));
    else if (parent.name === "ArrayExpression") path.unshift(0);
    else if (parent.name !== "ObjectExpression") return undefined;
  }
  const callee = node.parent?.prevSibling;
  if (!callee || node.prevSibling?.name !== "(") return undefined;
  const name = text(callee).replace(/\s/g, "");
  const entry = name.startsWith("triggers.")
    ? findTrigger(catalog, name.slice("triggers.".length))
    : findStep(catalog, name);
  if (!entry) return undefined;
  // The input that picks a variant, such as the object, is a plain text.
  const texts = node
    .getChildren("Property")
    .filter((property) => property.lastChild?.name === "String" && property.lastChild.from !== start.from);
  const written: JsonObject = Object.fromEntries(
    texts.map((property) => [text(property.firstChild!), text(property.lastChild!).slice(1, -1)]),
  );
  return { root: schemasFor(catalog, entry, written).input, path };
}
