// Rewrites the reference in docs/connectors.md from the catalog: node packages/connectors/scripts/docs.ts
import { readFileSync, writeFileSync } from "node:fs";
import type { JsonSchema, StepEntry, TriggerEntry } from "@heddle/language";
import { type Connector, connectors, CORE_APP, toCatalogApp, toJsonSchema } from "../src/index.ts";

export const PAGE = new URL("../../../docs/connectors.md", import.meta.url);
const MARKER = "<!-- The rest is written by: node packages/connectors/scripts/docs.ts -->";

function fieldsOf({ properties = {}, required = [] }: JsonSchema): string {
  return Object.keys(properties)
    .map((name) => `\`${name}${required.includes(name) ? "" : "?"}\``)
    .join(", ");
}

function row(entry: StepEntry | TriggerEntry): string {
  const kind =
    "delivery" in entry
      ? `trigger (${entry.delivery})`
      : entry.effectBy
        ? `by \`${entry.effectBy.input}\``
        : entry.effect;
  const name = "delivery" in entry ? `triggers.${entry.name}` : entry.name;
  return `| \`${name}\` | ${kind} | ${fieldsOf(entry.input)} | ${entry.description.replaceAll("|", "\\|")} |`;
}

function section(connector: Connector): string {
  const { triggers, steps } = toCatalogApp(connector);
  const rows = [...triggers, ...steps].map(row);
  const optional = connector.connection === "optional" ? " (optional)" : "";
  return [
    `### ${connector.name === CORE_APP ? "Triggers that need no connection" : connector.title}`,
    connector.description,
    connector.connection === "none"
      ? ""
      : `Connection \`${connector.name}\`${optional}: ${fieldsOf(toJsonSchema(connector.config))}.`,
    rows.length > 0 ? ["| Name | Kind | Inputs | What it does |", "| --- | --- | --- | --- |", ...rows].join("\n") : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function withReference(page: string): string {
  return `${[page.slice(0, page.indexOf(MARKER)) + MARKER, ...connectors.map(section)].join("\n\n")}\n`;
}

if (import.meta.main) writeFileSync(PAGE, withReference(readFileSync(PAGE, "utf8")));
