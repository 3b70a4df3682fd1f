import { CORE_SCHEMA, load, Type } from "js-yaml";
import { StepError } from "../kit/step-error.ts";

const MAX_DOCUMENT_BYTES = 20 * 1024 * 1024;

/** Dates stay text, and `<<` merges, as API descriptions expect. */
const YAML_SCHEMA = CORE_SCHEMA.extend({
  implicit: [new Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text) => text === "<<" })],
});

export function parseDocument(source: string): unknown {
  if (source.length > MAX_DOCUMENT_BYTES) {
    throw new StepError("refused", `The document is over the limit of ${MAX_DOCUMENT_BYTES / 2 ** 20} MB.`);
  }
  const text = source.replace(/^\uFEFF/, "");
  if (!text.trim()) throw new StepError("refused", "The document is empty.");
  if (text.includes("\0"))
    throw new StepError("refused", "The document is not UTF-8 text. Unpack it, or save it as UTF-8.");
  if (/^\s*</.test(text))
    throw new StepError("refused", "That is a web page or XML. Use the JSON or YAML document itself.");
  try {
    return JSON.parse(text);
  } catch {
    // YAML also reads JSON with trailing commas, and says on which line a mistake is.
  }
  try {
    return load(text, { schema: YAML_SCHEMA, json: true });
  } catch (error) {
    throw new StepError(
      "refused",
      `The document is neither JSON nor YAML: ${(error as Error).message.split("\n")[0]}.`,
    );
  }
}
