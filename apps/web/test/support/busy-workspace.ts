import type { Visitor } from "./app.ts";
import type { Service } from "./service.ts";
import { runUntil, workflowSource } from "./workflows.ts";

const LONG_NAME =
  "Reconcile every enterprise renewal opportunity in the Europe, Middle East and Africa region with the finance ledger, then tell the account team";

/** Fills a workspace so that every page has something to show. Gives the address of each page behind sign-in. */
export async function fillWorkspace(
  owner: Visitor & { email: string },
  service: Service,
): Promise<Record<string, string>> {
  const { call } = owner;
  await call("demo.enable", {});
  const post = (path: string): string =>
    `await http.request({ method: "POST", url: "${service.url}${path}", body: { amount: 1200 } });`;
  const loop = `for (const region of ["north", "south", "west"]) {
    if (region === "west") { ${post("/missing")} } else { ${post("/ledger")} }
  }`;
  const ask = `const decision = await approval.request({ approvers: ["${owner.email}"], message: "Invoice the renewal of $84,000 now?", timeout: "2d" });`;
  const [succeeded, failed, attention, waiting] = await Promise.all([
    runUntil(
      owner,
      "succeeded",
      workflowSource(
        "Announce bookings",
        `const booking = ${post("/ledger")}
      await slack.postMessage({ channel: named("#sales"), text: "*Booked* a renewal" });
      return booking.body;`,
      ),
    ),
    runUntil(owner, "failed", workflowSource(LONG_NAME, loop)),
    runUntil(owner, "needs_attention", workflowSource("Refund an order", post("/unsure"))),
    runUntil(
      owner,
      "waiting",
      workflowSource("Invoice renewals", `${ask}\nif (decision.approved) { ${post("/ledger")} }`),
    ),
  ]);
  const nightly = workflowSource(
    "Weekly ledger export",
    post("/ledger"),
    'triggers.schedule({ cron: "0 8 * * 1", timeZone: "UTC" })',
  );
  await call("workflows.push", { source: nightly, publish: true });
  await call("keys.create", { name: LONG_NAME.slice(0, 100) });
  await call("members.invite", {
    email: "a.very.long.address.of.a.colleague@finance.department.example.com",
    role: "editor",
  });
  await call("desk.createRequest", { title: LONG_NAME });

  const settings = [
    "connections",
    "models",
    "assistants",
    "alerts",
    "members",
    "keys",
    "audit",
    "workspace",
    "account",
  ];
  return {
    home: "/",
    editor: `/workflow?id=${failed.workflowId}`,
    "run-succeeded": `/run?id=${succeeded.runId}`,
    "run-failed": `/run?id=${failed.runId}`,
    "run-attention": `/run?id=${attention.runId}`,
    "run-waiting": `/run?id=${waiting.runId}`,
    ...Object.fromEntries(["runs", "inbox", "templates", "desk", "demo"].map((name) => [name, `/${name}`])),
    ...Object.fromEntries(["forms", "setup"].map((tab) => [`desk-${tab}`, `/desk?tab=${tab}`])),
    ...Object.fromEntries(["mailbox", "arrivals", "records"].map((tab) => [`demo-${tab}`, `/demo?tab=${tab}`])),
    ...Object.fromEntries(settings.map((name) => [name, `/settings/${name}`])),
    "add-connection": "/settings/connections?add=salesforce",
  };
}
