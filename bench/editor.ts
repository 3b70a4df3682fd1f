// Times the editor in headless Chromium at 1600x900: a first load with an empty cache, and edits among 300 steps.
// Usage: npm run bench -- editor [REPEATS]
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { startApp } from "../apps/web/test/support/app.ts";

const REPEATS = Number(process.argv[2] ?? 5);
const EDITS = 20;
const viewport = { width: 1600, height: 900 };
const CARDS = "[data-canvas] :is(.react-flow__node-card, [data-card])";

/** Each ten nodes hold calls, messages that use their replies, a branch and a loop. */
function sourceOf(nodes: number): string {
  const group = (at: number): string => `
    const reply${at} = await http.request({ url: "https://example.com/orders/${at}" });
    await slack.postMessage({ channel: named("#sales"), text: \`Order ${at} gave \${reply${at}.status}\` });
    if (reply${at}.status === 200) {
      await email.send({ to: ["orders@example.com"], subject: "Order ${at}", text: "It is in." });
    } else {
      await wait.for({ duration: "5m" });
    }
    const rows${at} = [1, 2, 3];
    for (const row of rows${at}) {
      await http.request({ method: "POST", url: "https://example.com/rows", body: { row } });
    }
    await slack.postMessage({ channel: named("#wins"), text: "Done" });
    await wait.for({ duration: "1m" });`;
  const body = Array.from({ length: nodes / 10 }, (_, at) => group(at)).join("");
  return `export default workflow({ name: "${nodes} steps", trigger: triggers.webhook({}), async run(trigger) {${body}\n} });`;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const spread = (times: number[]): string =>
  `median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;

/** Milliseconds since navigation began, once a frame with this many cards and their edges has been painted. */
async function paintedAt(page: Page, cards: number): Promise<number> {
  const painted = await page.waitForFunction(
    ([selector, count]) =>
      document.querySelectorAll(selector).length >= count &&
      document.querySelector(".react-flow__edge, [data-overview]") &&
      new Promise<number>((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))),
    [CARDS, cards] as const,
  );
  return (await painted.jsonValue()) as number;
}

/** Of the scripts that were asked for before this time. */
function scriptKilobytes(page: Page, until = Infinity): Promise<{ sent: number; unpacked: number }> {
  return page.evaluate((time) => {
    const scripts = (performance.getEntriesByType("resource") as PerformanceResourceTiming[]).filter(
      ({ name, startTime }) => name.endsWith(".js") && startTime < time,
    );
    const total = (size: "encodedBodySize" | "decodedBodySize"): number =>
      Math.round(scripts.reduce((sum, script) => sum + script[size], 0) / 1000);
    return { sent: total("encodedBodySize"), unpacked: total("decodedBodySize") };
  }, until);
}

/** From the key going down to the end of the next frame. */
async function timeKey(page: Page, key: string): Promise<number> {
  const watch = await page.evaluateHandle(() => ({
    took: new Promise<number>((resolve) => {
      addEventListener("keydown", function onKey({ key: pressed, timeStamp }) {
        if (["Control", "Alt", "Shift"].includes(pressed)) return;
        removeEventListener("keydown", onKey);
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
    }),
  }));
  await page.keyboard.press(key);
  const took = await watch.evaluate(({ took }) => took);
  // A quick typist's pace, so that checking and saving fall among the keys.
  await page.waitForTimeout(120);
  return took;
}

async function timeEdits(page: Page, label: string, keys: string[]): Promise<void> {
  const times: number[] = [];
  const shown = async (): Promise<string> =>
    (await page.locator(".react-flow__viewport").innerHTML()) + (await page.getByRole("complementary").innerText());
  for (let turn = 0; turn < EDITS; turn++) {
    const before = await shown();
    times.push(await timeKey(page, keys[turn % keys.length]!));
    assert.ok((await shown()) !== before, `${label} changed nothing`);
  }
  console.log(`${label}: ${spread(times)}`);
}

const app = await startApp();
try {
  const owner = await app.signUp(undefined, { viewport });
  await owner.call("demo.enable", {});
  const storageState = await owner.page.context().storageState();
  let id = "";
  for (const nodes of [10, 300]) {
    ({ id } = await owner.call("workflows.create", { source: sourceOf(nodes) }));
    const opening: number[] = [];
    const whole: number[] = [];
    let scripts = "";
    for (let turn = 0; turn < REPEATS; turn++) {
      const { page } = await app.visit(undefined, { viewport, storageState });
      await page.goto(`/workflow?id=${id}`, { waitUntil: "commit" });
      opening.push(await paintedAt(page, 5));
      // Only what is in view is drawn, so zooming out to all of it is timed too. From far off, cards have no text.
      await page.locator("[data-canvas]").press("0");
      whole.push(await paintedAt(page, nodes + 1));
      await page.waitForTimeout(2000);
      const first = await scriptKilobytes(page, opening.at(-1));
      const idle = await scriptKilobytes(page);
      scripts = `${first.sent} kB asked for by then (${first.unpacked} kB unpacked), ${idle.sent} kB once idle`;
      await page.context().close();
    }
    console.log(`${nodes} steps, first screen: ${spread(opening)}; script: ${scripts}`);
    console.log(`${nodes} steps, all in view: ${spread(whole)}`);
  }

  const { page } = owner;
  await page.goto(`/workflow?id=${id}`);
  await page.locator(CARDS, { hasText: "Post to #sales" }).first().click();
  await page.getByRole("complementary").getByRole("textbox", { name: "Message" }).focus();
  await timeEdits(page, "300 steps, typing in a field", ["a", "b", "c"]);
  await page.keyboard.press("Escape");
  await timeEdits(page, "300 steps, adding and deleting a step", ["Control+d", "Delete"]);
  await timeEdits(page, "300 steps, moving a step", ["Alt+ArrowDown", "Alt+ArrowUp"]);
  await page.keyboard.press("0");
  await paintedAt(page, 301);
  await timeEdits(page, "300 steps all in view, adding and deleting a step", ["Control+d", "Delete"]);
} finally {
  await app.stop();
}
