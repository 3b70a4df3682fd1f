import { type Connector, describeIssues, toJsonSchema } from "@heddle/connectors";
import type { JsonObject, JsonSchema } from "@heddle/language";
import type { Connection } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { spellingsOf } from "../secrets/scrub.ts";
import { sealJson, unsealJson } from "../secrets/seal.ts";

const forms = new WeakMap<Connector, JsonSchema>();

export function formOf(connector: Connector): JsonSchema {
  if (!forms.has(connector)) forms.set(connector, toJsonSchema(connector.config));
  return forms.get(connector)!;
}

function fieldsWhere(connector: Connector, test: (field: JsonSchema, name: string) => unknown): string[] {
  return Object.entries(formOf(connector).properties ?? {}).flatMap(([name, field]) =>
    test(field, name) ? [name] : [],
  );
}

/** Fields that are never shown again: credentials, and uploads. */
function storedFields(connector: Connector): string[] {
  return fieldsWhere(connector, (field) => field["x-secret"] || field["x-upload"]);
}

function withoutBlanks(config: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(config).filter(([, value]) => value !== "" && value !== null && value !== undefined),
  );
}

export function parseConfig(connector: Connector, given: JsonObject): JsonObject {
  const fields = Object.keys(formOf(connector).properties ?? {});
  const unknown = Object.keys(given).find((name) => !fields.includes(name));
  if (unknown !== undefined) {
    throw new OperationError(
      "invalid_input",
      `${connector.title} has no setting "${unknown}". It has: ${fields.join(", ")}.`,
    );
  }
  const result = connector.config.safeParse(withoutBlanks(given));
  if (result.success) return withoutBlanks(result.data as JsonObject);
  const issues = result.error.issues.map(({ path, message }) => ({ path: ["config", ...path].join("."), message }));
  throw new OperationError("invalid_input", `Correct the form and try again. ${describeIssues(result.error)}`, {
    issues,
  });
}

/**
 * A blank secret keeps its value and `null` removes it. If the edit changes where credentials are sent, the kept ones
 * are dropped, so that nobody can read a secret by pointing its connection at a server of their own.
 */
export function editedConfig(
  connector: Connector,
  before: JsonObject,
  changes: JsonObject,
): { config: JsonObject; moved: boolean } {
  const stored = storedFields(connector);
  const given = Object.fromEntries(
    Object.entries(changes).filter(([name, value]) => value !== "" || !stored.includes(name)),
  );
  const config = parseConfig(connector, { ...before, ...given });
  const places = fieldsWhere(
    connector,
    (field, name) => field.format === "uri" || /^(host|port|security|command|domain)$/.test(name),
  );
  const moved = places.some((name) => config[name] !== before[name]);
  const kept = fieldsWhere(connector, (field, name) => field["x-secret"] && !(name in given) && name in before);
  if (moved && kept.length > 0) {
    throw new OperationError("invalid_input", `The address has changed, so enter ${kept.join(" and ")} again.`, {
      issues: kept.map((name) => ({ path: `config.${name}`, message: "Enter it again" })),
    });
  }
  return { config, moved };
}

type SealedConfig = Pick<Connection, "config" | "secrets" | "secretNames">;

export function sealConfig(
  platform: Platform,
  tenantId: string,
  connector: Connector,
  config: JsonObject,
): SealedConfig {
  const stored = storedFields(connector);
  const { hidden = [], shown = [] } = Object.groupBy(Object.entries(config), ([name]) =>
    stored.includes(name) ? "hidden" : "shown",
  );
  return {
    config: sealJson(platform, tenantId, Object.fromEntries(shown)),
    secrets: sealJson(platform, tenantId, Object.fromEntries(hidden)),
    secretNames: hidden.map(([name]) => name),
  };
}

export function unsealConfig(platform: Platform, { tenantId, config, secrets }: Connection): JsonObject {
  return {
    ...unsealJson<JsonObject>(platform, tenantId, config),
    ...unsealJson<JsonObject>(platform, tenantId, secrets),
  };
}

export function secretSpellings(connector: Connector, config: JsonObject): string[] {
  const values = (names: string[]): string[] =>
    names.map((name) => config[name]).filter((value) => typeof value === "string");
  const users = values(
    fieldsWhere(connector, (field) => !field["x-secret"] && !field["x-upload"] && !field.enum && !field.format),
  );
  const secrets = values(fieldsWhere(connector, (field) => field["x-secret"]));
  return spellingsOf(secrets, [...users, ...secrets]);
}
