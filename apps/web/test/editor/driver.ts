import type { Locator, Page } from "playwright-core";
import type { Visitor } from "../support/app.ts";
import { workflowSource } from "../support/workflows.ts";

/** The editor's page, worked as a person would work it. */
export function editorOn(page: Page, call: Visitor["call"], id: string) {
  const canvas = page.getByRole("tabpanel").getByRole("application", { name: "Canvas" });
  const panel = page.getByRole("complementary", { name: "Details" });
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const card = (text: string) => canvas.locator("[aria-pressed]").filter({ hasText: text });
  const option = (name: string | RegExp) => page.getByRole("option", { name }).first();

  async function centreOf(target: Locator) {
    const { x, y, width, height } = (await target.boundingBox())!;
    return [x + width / 2, y + height / 2] as const;
  }

  return {
    id,
    canvas,
    panel,
    button,
    card,
    option,
    async open() {
      await page.goto(`/workflow?id=${id}`);
      await canvas.waitFor();
    },
    /** The draft's code, once the page says that it is saved. */
    async saved() {
      await page.getByText("Saved", { exact: true }).waitFor();
      return (await call("workflows.get", { id })).code;
    },
    /** Leaves the mouse button down. */
    async drag(from: Locator, to: Locator) {
      await from.hover();
      await page.mouse.down();
      await page.mouse.move(...(await centreOf(to)), { steps: 3 });
    },
  };
}

export async function openEditor({ page, call }: Visitor, body: string, trigger?: string) {
  const { id } = await call("workflows.create", { source: workflowSource("Example", body, trigger) });
  const editor = editorOn(page, call, id);
  await editor.open();
  return editor;
}

/** The statements of a printed workflow, on one line. */
export function bodyOf(code: string): string {
  return /async run\(\w*\) \{([\s\S]*?)\n {2}\}/.exec(code)![1]!.replace(/\s+/g, " ").trim();
}
