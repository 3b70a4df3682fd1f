import type { Page } from "playwright-core";

/** Waits until a page has drawn its heading, and has no call or placeholder left. */
export async function openSettled(page: Page, path: string): Promise<void> {
  const pending = new Set<unknown>();
  const begin = (request: { url(): string }): void =>
    void (request.url().includes("/api/events") || pending.add(request));
  const end = (request: unknown): void => void pending.delete(request);
  page.on("request", begin).on("requestfinished", end).on("requestfailed", end);
  await page.goto(path);
  do {
    await page.waitForFunction(
      () => document.querySelector("h1") && !document.querySelector("[aria-busy=true], .animate-pulse"),
    );
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  } while (pending.size > 0);
  page.off("request", begin).off("requestfinished", end).off("requestfailed", end);
}
