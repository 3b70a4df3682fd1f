import { readFileSync } from "node:fs";
import { builtinCatalog } from "@heddle/connectors";
import {
  childLists,
  describeNode,
  describeSlot,
  describeTrigger,
  type Node,
  printWorkflow,
  type Workflow,
} from "@heddle/language";
import { html, raw } from "hono/html";
import { passRates, type Results, SCORER_NAMES, type Trial } from "./results.ts";
import { describeEstimate, passRate } from "./statistics.ts";

type Html = ReturnType<typeof html>;

function nodeView(node: Node): Html {
  const lanes = childLists(node).map(
    ({ slot, nodes }) => html`<div class="lane"><small>${describeSlot(node, slot)}</small>${nodes.map(nodeView)}</div>`,
  );
  return html`<div class="node">${describeNode(node, builtinCatalog())}</div>
    ${lanes.length > 0 && html`<div class="lanes">${lanes}</div>`}`;
}

function canvasView(workflow: Workflow): Html {
  return html`<div class="canvas lane">
      <div class="node">${describeTrigger(workflow.trigger, builtinCatalog())}</div>
      ${workflow.steps.map(nodeView)}
    </div>
    <details>
      <summary>Code</summary>
      <pre>${printWorkflow({ ...workflow, tests: [] })}</pre>
    </details>`;
}

function trialView({ outcome, problems }: Trial): Html {
  const { messages, usage, seconds, ending, after } = outcome;
  return html`<article>
    ${SCORER_NAMES.flatMap((name) => (problems[name] ?? []).map((problem) => html`<p class="failed">${name}: ${problem}</p>`))}
    ${messages.map(({ role, text }) => html`<p class="${role}">${text}</p>`)}
    ${ending === "proposed" && canvasView(after)}
    <small>${usage.calls} calls, ${usage.inputTokens + usage.outputTokens} tokens, ${Math.round(seconds)} s</small>
  </article>`;
}

function scoreRow(name: (typeof SCORER_NAMES)[number], runs: Results[]): Html {
  const cells = runs
    .map((run) => [...passRates(run, name).values()])
    .map((rates) => html`<td>${rates.length > 0 && describeEstimate(passRate(rates))}</td>`);
  return html`<tr>
    <th>${name}</th>
    ${cells}
  </tr>`;
}

/** Two runs side by side, case by case. The cases in which they differ are open. */
export async function comparisonPage(runs: [Results, Results]): Promise<string> {
  const rates = runs.map((run) => passRates(run, "rightEffects"));
  const ids = [...new Set(rates.flatMap((byCase) => [...byCase.keys()]))].toSorted();
  const caseView = (id: string): Html => {
    const [left, right] = rates.map((byCase) =>
      byCase.has(id) ? `${Math.round(100 * (byCase.get(id) as number))}%` : "not run",
    );
    const columns = runs.map(
      ({ trials }) => html`<div>${trials.filter((trial) => trial.id === id).map(trialView)}</div>`,
    );
    return html`<details ${left !== right && "open"}>
      <summary><b>${id}</b> ${left} → ${right}</summary>
      <div class="pair">${columns}</div>
    </details>`;
  };
  const page = await html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <title>Heddle evals</title>
      <style>${raw(readFileSync(new URL("./page.css", import.meta.url), "utf8"))}</style>
      <h1>Two eval runs</h1>
      <table>
        <tr>
          <td></td>
          ${runs.map(({ startedAt, replies }) => html`<th>${startedAt}<br /><small>Replies from ${replies}</small></th>`)}
        </tr>
        ${SCORER_NAMES.map((name) => scoreRow(name, runs))}
      </table>
      ${ids.map(caseView)}
    </html>`;
  return page.toString();
}
