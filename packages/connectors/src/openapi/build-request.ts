import { isJsonObject, type Json, type JsonObject, stringifyJson } from "@heddle/language/values/json";
import { appendQuery, bracketPairs, encodePairs, formPairs, toText } from "../core/http/encode.ts";
import type { OutboundRequest } from "../guard/request.ts";
import { pathSegment, StepError } from "../kit/index.ts";
import type { Route, RouteBody, RouteParameter, Spelling } from "./route.ts";

/** Fetches a file that an input names by its address. */
export type ReadFile = (url: string) => Promise<Uint8Array>;

function joined(value: Json, { separator = ",", objects }: Spelling): string {
  if (objects === "json" || (Array.isArray(value) && value.some(isJsonObject))) return stringifyJson(value);
  if (Array.isArray(value)) return value.map(toText).join(separator);
  return isJsonObject(value) ? formPairs(value).flat().join(separator) : toText(value);
}

function inPath(value: Json, parameter: RouteParameter): string {
  const { style, explode, separator = "," } = parameter;
  const mark = style === "label" ? "." : style === "matrix" ? ";" : "";
  const opening = style === "matrix" ? `;${pathSegment(parameter.name)}=` : mark;
  if (parameter.objects !== "json" && isJsonObject(value)) {
    const fields = formPairs(value).map((pair) => pair.map(pathSegment).join(explode ? "=" : ","));
    if (fields.length > 0) return explode ? mark + fields.join(mark || ",") : opening + fields.join(",");
  }
  if (parameter.objects === "json" || !Array.isArray(value) || value.length === 0 || value.some(isJsonObject)) {
    return opening + pathSegment(joined(value, parameter));
  }
  const between = explode && style ? opening : separator === "," ? "," : encodeURIComponent(separator);
  return opening + value.map((item) => pathSegment(toText(item))).join(between);
}

function pairsOf(name: string, value: Json, spelling: Spelling): [string, string][] {
  const { separator, objects } = spelling;
  if (objects === "brackets") return bracketPairs(name, value);
  if (objects === "json" || separator) return [[name, joined(value, spelling)]];
  if (isJsonObject(value)) return objects === "fields" ? formPairs(value) : [[name, toText(value)]];
  return formPairs({ [name]: value });
}

async function fileBytes(file: Json, readFile: ReadFile): Promise<Uint8Array> {
  return isJsonObject(file) && typeof file.url === "string" ? readFile(file.url) : Buffer.from(toText(file));
}

async function multipart(fields: JsonObject, files: string[], readFile: ReadFile): Promise<[Uint8Array, string]> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const item of [value ?? []].flat()) {
      const given = isJsonObject(item)
        ? String(item.name ?? URL.parse(String(item.url))?.pathname.split("/").pop() ?? "")
        : "";
      if (files.includes(name))
        form.append(name, new Blob([new Uint8Array(await fileBytes(item, readFile))]), given || name);
      // With no file name, a part keeps its media type without becoming a file.
      else
        form.append(
          name,
          isJsonObject(item) ? new File([toText(item)], "", { type: "application/json" }) : toText(item),
        );
    }
  }
  const encoded = new Response(form);
  return [await encoded.bytes(), encoded.headers.get("content-type")!];
}

async function encodeBody(route: RouteBody, body: Json, readFile: ReadFile): Promise<[string | Uint8Array, string]> {
  if (route.encoding === "json") return [stringifyJson(body), route.mediaType];
  if (route.encoding === "raw" || !isJsonObject(body)) return [await fileBytes(body, readFile), route.mediaType];
  const { spellings = {}, files = [] } = route;
  const spellingOf = (name: string): Spelling => (Object.hasOwn(spellings, name) ? spellings[name]! : {});
  const fields = Object.entries(body).filter(
    (field): field is [string, Json] => field[1] !== null && field[1] !== undefined,
  );
  if (route.encoding === "form") {
    return [encodePairs(fields.flatMap(([name, value]) => pairsOf(name, value, spellingOf(name)))), route.mediaType];
  }
  const parts = fields.map(([name, value]) => [
    name,
    spellingOf(name).separator ? joined(value, spellingOf(name)) : value,
  ]);
  return multipart(Object.fromEntries(parts), files, readFile);
}

export async function buildRequest(
  server: string,
  route: Route,
  input: JsonObject,
  readFile: ReadFile,
): Promise<OutboundRequest> {
  const given = (parameter: RouteParameter): Json =>
    Object.hasOwn(input, parameter.input) ? (input[parameter.input] ?? null) : null;
  const path = route.path.replace(/\{([^{}]+)\}/g, (_whole, name: string) => {
    const parameter = route.parameters.find((each) => each.in === "path" && each.name === name)!;
    if (given(parameter) === null) throw new StepError("refused", `${parameter.input} is required.`);
    return inPath(given(parameter), parameter);
  });
  const url = new URL(server.replace(/\/+$/, "") + path);
  const headers: Record<string, string> = { "user-agent": "Heddle", accept: route.accept };
  const cookies: string[] = [];
  for (const parameter of route.parameters) {
    const value = given(parameter);
    if (value === null) continue;
    if (parameter.in === "query") appendQuery(url, pairsOf(parameter.name, value, parameter));
    else if (parameter.in === "header") headers[parameter.name.toLowerCase()] = joined(value, parameter);
    else if (parameter.in === "cookie")
      cookies.push(`${parameter.name}=${encodeURIComponent(joined(value, parameter))}`);
  }
  if (cookies.length) headers.cookie = cookies.join("; ");
  const content = input.body ?? (route.body?.required ? {} : undefined);
  if (!route.body || content === undefined) return { url, method: route.method, headers };
  const [body, mediaType] = await encodeBody(route.body, content, readFile);
  return { url, method: route.method, headers: { ...headers, "content-type": mediaType }, body };
}
