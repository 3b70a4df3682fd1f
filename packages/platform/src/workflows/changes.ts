import { type Catalog, describeChange, diffWorkflows, type Workflow } from "@heddle/language";

export function changesInWords(before: Workflow, after: Workflow, catalog: Catalog): string[] {
  return diffWorkflows(before, after).map((change) => describeChange(change, catalog));
}
