import type { JsonSchema } from "@heddle/language";
import { camelCase, prose } from "../sources/names.ts";
import { isLoose, type Loose, word } from "../sources/schema-keywords.ts";
import { type Api, dereference, looseEntries, mustDereference } from "./document.ts";
import type { RouteParameter, Spelling } from "./route.ts";

const PLACES = ["path", "query", "header", "cookie"];
const OWN_HEADERS = new Set(["authorization", "accept", "content-type", "content-length", "host"]);
const SEPARATORS: Record<string, string> = { ssv: " ", tsv: "\t", pipes: "|", spaceDelimited: " ", pipeDelimited: "|" };

export type ImportedParameter = { route: RouteParameter; schema: JsonSchema; required: boolean };

/** The path's and the operation's own, which win. */
export function declaredParameters({ document }: Api, pathItem: Loose, operation: Loose): Loose[] {
  const declared = [pathItem.parameters, operation.parameters].flatMap((list) =>
    Array.isArray(list) ? list.filter(isLoose) : [],
  );
  const resolved = declared
    .map((each) => mustDereference(document, each))
    .filter((each) => word(each.name) || each.in === "body");
  return [...new Map(resolved.map((each) => [`${word(each.in)} ${word(each.name)}`, each])).values()];
}

/** Credentials come from the connection, and never from a step's input. */
function isSuppliedByConnection({ document }: Api, parameter: Loose): boolean {
  const name = word(parameter.name).toLowerCase();
  if (parameter.in === "header" && OWN_HEADERS.has(name)) return true;
  const schemes = document.securityDefinitions ?? (document.components as Loose | undefined)?.securitySchemes;
  return looseEntries(schemes).some(([, value]) => {
    const scheme = dereference(document, value);
    return scheme?.type === "apiKey" && scheme.in === parameter.in && word(scheme.name).toLowerCase() === name;
  });
}

function separatorOf({ document }: Api, parameter: Loose): string | undefined {
  const style = word(parameter.collectionFormat ?? parameter.style);
  const separator = Object.hasOwn(SEPARATORS, style) ? SEPARATORS[style] : undefined;
  if (document.swagger !== undefined) return style === "multi" ? undefined : (separator ?? ",");
  if (parameter.in !== "query") return ",";
  return (parameter.explode ?? separator === undefined) ? undefined : (separator ?? ",");
}

/** For a parameter, or an entry in a form's `encoding`. */
export function spellingOf(api: Api, parameter: Loose): Spelling {
  const objects = parameter.content ? "json" : parameter.style === "deepObject" ? "brackets" : "fields";
  return { separator: separatorOf(api, parameter), objects };
}

export function parameterSchema({ inputs }: Api, parameter: Loose): JsonSchema {
  const content = looseEntries(parameter.content)[0]?.[1] as Loose | undefined;
  const { required: _required, ...inline } = parameter;
  const description = prose(parameter.description, 400);
  return { ...inputs.convert(parameter.schema ?? content?.schema ?? inline), ...(description && { description }) };
}

export function importParameters(api: Api, path: string, declared: Loose[], hasBody: boolean): ImportedParameter[] {
  const inPath = new Set(Array.from(path.matchAll(/\{([^{}]+)\}/g), (match) => match[1]!));
  const pathParameters = [...inPath].map(
    (name): Loose =>
      declared.find((each) => each.in === "path" && word(each.name) === name) ?? { name, in: "path", type: "string" },
  );
  const others = declared.filter(
    (each) => each.in !== "path" && PLACES.includes(word(each.in)) && !isSuppliedByConnection(api, each),
  );
  const taken = new Set(hasBody ? ["body"] : []);
  return [...pathParameters, ...others].map((parameter) => {
    const name = word(parameter.name);
    const input = taken.has(name) ? camelCase(`${name} ${parameter.in}`) : name;
    taken.add(input);
    const route: RouteParameter = {
      input,
      name,
      in: parameter.in as RouteParameter["in"],
      ...spellingOf(api, parameter),
    };
    if (parameter.style === "label" || parameter.style === "matrix") route.style = parameter.style;
    if (parameter.in === "path" && parameter.explode === true) route.explode = true;
    return {
      route,
      schema: parameterSchema(api, parameter),
      required: parameter.in === "path" || word(parameter.required) === "true",
    };
  });
}
