import { runTests } from "@heddle/engine";
import { type Catalog, type Diagnostic, type Locations, type Workflow } from "@heddle/language";
import { resolveNames } from "../catalog/index.ts";
import { checkConnectionUse } from "../connections/index.ts";
import type { OperationContext } from "../operations/define.ts";
import { checkDraft } from "./check.ts";
import { hasErrors } from "./refusals.ts";
import { rehearsingFor } from "./rehearsal.ts";

export type Review = { workflow: Workflow; diagnostics: Diagnostic[] };

/** All that stands between a draft and running it. The tree that comes back has its names resolved. */
export async function reviewForPublishing(
  context: OperationContext,
  draft: Workflow,
  catalog: Catalog,
  locations?: Locations,
): Promise<Review> {
  const { platform, principal, tenantId } = context;
  const { workflow, diagnostics: names } = await resolveNames(platform, tenantId, draft, catalog, principal);
  // A name that the lookup could not settle is already reported, with its candidates.
  const isRepeat = ({ code, nodeId, input }: Diagnostic): boolean =>
    code === "unresolved" && names.some((name) => name.nodeId === nodeId && name.input === input);

  const diagnostics = [
    ...checkDraft(workflow, catalog, { publish: true, locations }).filter((found) => !isRepeat(found)),
    ...names,
    ...(await checkConnectionUse(platform, principal, workflow, catalog)),
  ].map((found) => ({ ...found, line: found.line ?? locations?.nodes.get(found.nodeId ?? "")?.line }));
  if (hasErrors(diagnostics)) return { workflow, diagnostics };

  for (const { name, passed, problems } of await runTests(workflow, catalog, rehearsingFor(context))) {
    if (passed) continue;
    const message = `The saved test "${name}" fails. ${problems.join(" ")} Correct the workflow, or the test if it is out of date.`;
    diagnostics.push({ code: "test-failed", severity: "error", message, line: undefined });
  }
  return { workflow, diagnostics };
}
