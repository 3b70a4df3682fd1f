import type { JsonSchema } from "@heddle/language";
import { followRef } from "@heddle/language/catalog/resolve-schema";
import type { SchemaImporter } from "../sources/schema-importer.ts";
import { isLoose, type Loose, word } from "../sources/schema-keywords.ts";

const MAX_REFERENCE_HOPS = 20;

export type Api = { document: Loose; inputs: SchemaImporter; outputs: SchemaImporter };

/** Ends the import of one operation, which is then listed with this reason. */
export class Unsupported extends Error {}

/** The object that a value is, or that its `$ref` leads to. */
export function dereference(document: Loose, value: unknown): Loose | undefined {
  let current = value;
  for (let hops = 0; isLoose(current) && typeof current.$ref === "string"; hops++) {
    if (hops === MAX_REFERENCE_HOPS) return undefined;
    current = followRef(current.$ref, document as JsonSchema);
  }
  return isLoose(current) ? current : undefined;
}

/** For the parts without which a call would be wrong. */
export function mustDereference(document: Loose, value: unknown): Loose {
  const found = dereference(document, value);
  if (found) return found;
  throw new Unsupported(
    `It refers to ${(value as Loose).$ref}, which is not in the document. Bundle the document into one file.`,
  );
}

export function looseEntries(value: unknown): [string, unknown][] {
  return isLoose(value) ? Object.entries(value) : [];
}

export function texts(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** The first of an object's `servers`, with its variables at their defaults. */
export function serverOf(owner: Loose): string | undefined {
  const server: unknown = Array.isArray(owner.servers) ? owner.servers[0] : undefined;
  if (!isLoose(server) || typeof server.url !== "string") return undefined;
  const variables = new Map(looseEntries(server.variables));
  return server.url.replace(/\{([^{}]*)\}/g, (whole, name: string) =>
    word((variables.get(name) as Loose | undefined)?.default ?? whole),
  );
}

export function documentServer(document: Loose): string | undefined {
  if (document.swagger === undefined) return serverOf(document);
  const basePath = texts(document.basePath)[0] ?? "/";
  const schemes = texts(document.schemes);
  const scheme = schemes.includes("http") && !schemes.includes("https") ? "http" : "https";
  return typeof document.host === "string" ? `${scheme}://${document.host}${basePath}` : basePath;
}
