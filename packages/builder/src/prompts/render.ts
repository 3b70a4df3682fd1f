import { readFileSync } from "node:fs";

const templates = new Map<string, string>();

function template(name: string): string {
  let text = templates.get(name);
  if (text === undefined) {
    text = readFileSync(new URL(`./${name}.md`, import.meta.url), "utf8");
    templates.set(name, text);
  }
  return text;
}

/** An agent's standing instructions. They hold nothing that varies, so that providers can cache them. */
export const instructionsFor = (agent: string): string => template(agent).trim();

/**
 * Fills each `{{slot}}` of an agent's request. A paragraph whose slot is empty is left out. Values are data, so they
 * cannot close the tags that the template puts around them.
 */
export function requestFor(agent: string, slots: Record<string, string>): string {
  const text = template(`${agent}.request`).trim();
  const tags = Array.from(text.matchAll(/<\/(\w+)>/g), (match) => match[1]).join("|");
  const closingTag = new RegExp(`<(?=\\s*/\\s*(?:${tags})\\s*>)`, "gi");
  const valueOf = (slot: string): string => {
    const value = slots[slot];
    if (value === undefined) throw new Error(`The ${agent} prompt has no value for "${slot}".`);
    return value.replace(closingTag, "‹");
  };
  return text
    .split("\n\n")
    .filter((paragraph) => [...paragraph.matchAll(/\{\{(\w+)\}\}/g)].every((match) => valueOf(match[1]!) !== ""))
    .map((paragraph) => paragraph.replace(/\{\{(\w+)\}\}/g, (_, slot: string) => valueOf(slot)))
    .join("\n\n");
}
