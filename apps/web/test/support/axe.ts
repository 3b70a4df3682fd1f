import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "playwright-core";

/** What axe rates serious or critical on the page as it stands, one line for each element. */
export async function seriousProblems(page: Page, only?: string[]): Promise<string[]> {
  // Legacy mode runs in the page itself, which saves opening a second one for each scan.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], iframes: false });
  const { violations } = await (only ? axe.withRules(only) : axe).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
    );
}
