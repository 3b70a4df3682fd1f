import { parseJson, type Workflow } from "@heddle/language";

export function readTree(stored: string): Workflow {
  return parseJson(stored) as Workflow;
}
