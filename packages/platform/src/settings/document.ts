import { writeFile } from "node:fs/promises";
import { type Field, fields } from "./fields.ts";

export const SETTINGS_PAGE = new URL("../../../../docs/settings.md", import.meta.url);

function row({ variable, description, schema }: Field): string {
  const value = schema.safeParse(undefined).data;
  const shown = value === undefined || typeof value === "object" ? "" : `\`${String(value)}\``;
  return `| \`${variable}\` | ${shown} | ${description.replaceAll("|", "\\|")} |`;
}

export function settingsPage(): string {
  return `# Settings

Heddle reads these environment variables at start. It checks them all, and names every one that is wrong before it does anything else. An empty value counts as unset.

| Variable | Default | Meaning |
| --- | --- | --- |
${Object.values(fields).map(row).join("\n")}

This page is written by \`node packages/platform/src/settings/document.ts\`.
`;
}

if (import.meta.main) await writeFile(SETTINGS_PAGE, settingsPage());
