// Times the workflow operations through REST and MCP, on a small and a large workflow.
import { mcpDoor, restDoor } from "../apps/server/test/access/doors.ts";
import { startHeddle } from "../apps/server/test/harness.ts";
import { workflowSource } from "../apps/server/test/platform/sources.ts";
import { findOperation } from "../packages/platform/src/index.ts";

const ROUNDS = 21;
const SIZES = [10, 100, 1000];

function source(steps: number, word: string): string {
  const step = (n: number): string =>
    `const r${n} = await http.request({ method: "POST", url: "https://example.com/${n}", body: { n: trigger.body.n, word: "${n === 0 ? word : "same"}" } });`;
  return workflowSource(`${steps} steps`, Array.from({ length: steps }, (_, n) => step(n)).join("\n"));
}

const heddle = await startHeddle({ roles: ["web"] });
const team = await heddle.workspace();
const table: Record<string, Record<string, number>> = {};
let change = 0;

for (const steps of SIZES) {
  const { id } = await team.publish(source(steps, "first"));
  const { workflow } = await team.call("workflows.get", { id });
  const inputs: Record<string, () => object> = {
    "workflows.list": () => ({}),
    "workflows.get": () => ({ id }),
    "workflows.check": () => ({ source: source(steps, `w${change++}`) }),
    "workflows.rehearse": () => ({ id }),
    "workflows.edit": () => ({
      id,
      edits: [{ op: "setInput", id: workflow.steps[0]!.id, input: "body.word", code: `"w${change++}"` }],
    }),
    "workflows.push": () => ({ id, source: source(steps, `w${change++}`), publish: true }),
  };
  for (const [name, input] of Object.entries(inputs)) {
    for (const [via, door] of Object.entries({ REST: restDoor(heddle.url), MCP: mcpDoor(heddle.url) })) {
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        const given = input();
        const start = performance.now();
        const { status, text } = await door(team.token, findOperation(name)!, given);
        times.push(performance.now() - start);
        if (status !== 200) throw new Error(`${name}: ${text}`);
      }
      (table[name] ??= {})[`${via} ${steps}`] = Number(times.toSorted((a, b) => a - b)[ROUNDS >> 1]!.toFixed(1));
    }
  }
}
await heddle.stop();
console.log(`Median milliseconds of ${ROUNDS} calls, by interface and number of steps. The push also publishes.`);
console.table(table);
