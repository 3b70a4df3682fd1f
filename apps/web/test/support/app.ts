import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { TestContext } from "node:test";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import type { OperationInput, OperationName, OperationOutput } from "@heddle/platform";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { startHeddle } from "../../../server/test/harness.ts";
import { launchBrowser } from "./browser.ts";

export const PASSWORD = "a long test password";
/** Generous, since it only bounds a test that is failing. */
const PATIENCE_MS = Number(process.env.BROWSER_PATIENCE_MS ?? 30_000);

export type Visitor = {
  page: Page;
  /** Console errors and uncaught exceptions so far. Any that are left fail the test. */
  errors: string[];
  /** Chromium logs every refused request; this forgives the ones that a test provokes. */
  expectError(pattern: RegExp): void;
  /** Calls an operation with the browser's own session. */
  call<Name extends OperationName>(name: Name, input: OperationInput<Name>): Promise<OperationOutput<Name>>;
};

export type App = {
  url: string;
  heddle: Awaited<ReturnType<typeof startHeddle>>;
  browser: Browser;
  /** A browser with no session, closed when the test ends. With no test, the caller checks `errors`. */
  visit(t?: TestContext, options?: BrowserContextOptions): Promise<Visitor>;
  /** The same, signed in as the owner of a new workspace. */
  signUp(t?: TestContext, options?: BrowserContextOptions): Promise<Visitor & { email: string }>;
  stop(): Promise<void>;
};

/** A server on a fresh database, serving the built web app, and a browser. */
export async function startApp(env: Record<string, string> = {}): Promise<App> {
  const [heddle, browser] = await Promise.all([startHeddle({ env }), launchBrowser()]);
  const { url } = heddle;

  async function visit(t?: TestContext, options?: BrowserContextOptions): Promise<Visitor> {
    const context = await browser.newContext({
      baseURL: url,
      viewport: { width: 1440, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const errors: string[] = [];
    const expected: RegExp[] = [];
    const report = (text: string): void => void (expected.some((pattern) => pattern.test(text)) || errors.push(text));
    context.on(
      "console",
      (message) => message.type() === "error" && report(`${message.text()} ${message.location().url}`),
    );
    context.on("weberror", (error) => report(error.error().stack ?? error.error().message));
    t?.after(async () => {
      const seen = [...errors];
      await context.close();
      assert.deepEqual(seen, [], "the page logged errors");
    });
    return {
      page: await context.newPage(),
      errors,
      expectError: (pattern) => void expected.push(pattern),
      async call(name, input) {
        const headers = { origin: url, "content-type": "application/json" };
        const reply = await context.request.post(`/api/rpc/${name}`, { headers, data: stringifyJson(input) });
        const body = await reply.text();
        assert.ok(reply.ok(), `${name}: ${body}`);
        return parseJson(body) as never;
      },
    };
  }

  async function signUp(t?: TestContext, options?: BrowserContextOptions): Promise<Visitor & { email: string }> {
    const visitor = await visit(t, options);
    const { request } = visitor.page;
    const email = `admin-${randomUUID().slice(0, 8)}@example.com`;
    const data = { name: "Test Admin", email, password: PASSWORD, callbackURL: "/verify-email" };
    const reply = await request.post("/api/auth/sign-up/email", { headers: { origin: url }, data });
    assert.ok(reply.ok(), await reply.text());
    await request.get("/api/session");
    return { ...visitor, email };
  }

  async function stop(): Promise<void> {
    await browser.close();
    await heddle.stop();
  }

  return { url, heddle, browser, visit, signUp, stop };
}
