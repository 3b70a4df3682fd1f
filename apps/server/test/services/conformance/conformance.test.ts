import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { builtinCatalog, connectors, Pending, type StepError } from "@heddle/connectors";
import { validateValue } from "@heddle/language";
import { readSlack } from "@heddle/demo";
import { canReconcile } from "@heddle/platform/connections/index";
import { AWKWARD, type Contract } from "./contract.ts";
import { businessContracts } from "./business.ts";
import { generalContracts } from "./general.ts";
import { messagingContracts } from "./messaging.ts";
import type { Fault } from "./proxy.ts";
import { company, newAttempt, proxy, reconcile, run, runWorkflow, smtpProxy } from "./rig.ts";

/** These call nothing outside Heddle, so nothing can go wrong on a wire. */
const INSIDE = ["core", "wait", "approval", "workflows", "code", "desk"];

const contracts = [...messagingContracts, ...businessContracts, ...generalContracts];
const steps = builtinCatalog().apps.flatMap((app) => app.steps);

test("every connector that calls a service has a contract, and every sink is given the awkward text", () => {
  const covered = [...INSIDE, ...contracts.map(({ connector }) => connector)];
  assert.deepEqual(covered.toSorted(), connectors.map(({ name }) => name).toSorted());
  const bodies = contracts.map(({ awkward }) => (typeof awkward === "string" ? "" : awkward.body)).join("\n");
  for (const { name, input } of steps) {
    for (const [field, schema] of Object.entries(input.properties ?? {})) {
      if (JSON.stringify(schema).includes("x-sink"))
        assert.match(bodies, new RegExp(`${name}\\(.*\\b${field}: .*trigger\\.text`));
    }
  }
});

function conform(contract: Contract) {
  const { target, failureIn200, paging, findsNothing, awkward } = contract;
  const isSmtp = contract.connector === "email";
  const wire = isSmtp ? smtpProxy : proxy;
  const act = (attempt = newAttempt()) => contract.act?.() ?? run(contract.call(), attempt);
  const callsTo = (match: RegExp) => wire.seen.filter(({ line }) => match.test(line)).length;
  const stepName = contract.call().step;
  /** A model's reply changes nothing, so asking again is always safe. */
  const doubtful = contract.connector === "ai" ? "not-applied" : "unknown";

  async function failure(fault: Fault, attempt = newAttempt(), match = target) {
    wire.plan(match, fault);
    const error = await act(attempt).then(
      (output) => assert.fail(`It succeeded with ${JSON.stringify(output)}`),
      (thrown: StepError) => thrown,
    );
    assert.equal(callsTo(match), 1, "only the engine may retry");
    return error;
  }

  test("success, in the shape that the catalog promises", async () => {
    wire.plan();
    const output = await act();
    assert.partialDeepStrictEqual(output, contract.output);
    const promised = output instanceof Pending ? {} : steps.find(({ name }) => name === stepName)?.output;
    assert.deepEqual(validateValue(promised ?? {}, output), []);
    assert.equal(callsTo(target), 1);
  });

  if (typeof failureIn200 !== "string") {
    test("a failure inside a 200 fails, in the service's words", async () => {
      assert.match((await failure(failureIn200.reply)).message, failureIn200.message);
    });
  }

  const unauthorized = contract.unauthorized ?? {
    status: 401,
    body: isSmtp ? "535 Bad credentials" : { message: "Bad token" },
  };
  test(contract.refreshes ? "a 401 gets one new token and one more try" : "a 401 is a refusal", async () => {
    if (!contract.refreshes)
      return assert.equal((await failure(unauthorized, newAttempt(), isSmtp ? /^AUTH/ : target)).outcome, "refused");
    wire.plan(target, unauthorized);
    await act();
    const [first, second] = wire.seen.filter(({ line }) => target.test(line));
    assert.deepEqual([callsTo(/\/token$/), callsTo(target)], [1, 2]);
    assert.notEqual(first?.headers.authorization, second?.headers.authorization);
  });

  test("throttling did nothing, and says how long to wait", async () => {
    const { waitMs, ...reply } = contract.throttled ?? {
      status: 429,
      headers: { "retry-after": "7" },
      body: {},
      waitMs: 7000,
    };
    const { outcome, retryAfterMs } = await failure(reply);
    assert.deepEqual({ outcome, retryAfterMs }, { outcome: "not-applied", retryAfterMs: waitMs });
  });

  if (!contract.act) {
    test("a time-out ends the call, with its outcome unknown", async () => {
      const deadline = new AbortController();
      const hang = () => deadline.abort(new DOMException("Timed out", "TimeoutError"));
      const error = await failure({ hang }, newAttempt(deadline.signal));
      // The engine itself treats an abort that a step passes on as a time-out.
      assert.ok(error.outcome === "unknown" || error === deadline.signal.reason, error.stack);
    });
  }

  test("a lost reply or a 5xx is never taken for a refusal", async () => {
    assert.equal((await failure("lose")).outcome, doubtful);
    if (!isSmtp) assert.equal((await failure({ status: 503, body: "<h1>Unavailable</h1>" })).outcome, doubtful);
  });

  if (canReconcile(stepName)) {
    test("reconcile finds a write whose reply was lost, and not one that never arrived", async () => {
      for (const [fault, states] of [
        ["lose", ["done"]],
        [{ status: 504 }, ["absent", "unknown"]],
      ] as const) {
        const [call, attempt] = [contract.call(), newAttempt()];
        wire.plan(target, fault);
        await assert.rejects(run(call, attempt), { outcome: "unknown" });
        const { state } = await reconcile(call, attempt);
        // Salesforce cannot rule out that one of the records just made by these tests is this one, altered.
        assert.equal(state, contract.connector === "salesforce" ? states.at(-1) : states[0]);
      }
    });
  }

  if (!isSmtp) {
    test(contract.mayBeEmpty ? "an empty reply is passed on" : "an empty reply is no success", async () => {
      if (contract.mayBeEmpty) {
        wire.plan(target, { status: 204 });
        const output = await act();
        return assert.ok(!(output?.body ?? (output?.status ? null : output)));
      }
      for (const body of ["", {}]) assert.equal((await failure({ body })).name, "StepError");
    });
  }

  if (typeof findsNothing !== "string") {
    test("finding nothing is a result", async () => {
      wire.plan();
      assert.deepEqual(await run(findsNothing.call), findsNothing.output);
    });
  }

  if (typeof paging !== "string") {
    test("paging gives every row once, and a cursor that repeats is named", async () => {
      wire.plan();
      const rows = (await paging.list()).map((row) => JSON.stringify(row));
      assert.deepEqual([rows.length, new Set(rows).size], [paging.count, paging.count]);
      assert.ok(callsTo(paging.target) > 1);
      if (paging.repeats === false) return;
      wire.plan(paging.target, "repeat");
      await assert.rejects(paging.list(), /cursor ".+" twice/);
    });
  }

  if (typeof awkward !== "string") {
    test("awkward text arrives as text", async () => {
      proxy.plan();
      smtpProxy.plan();
      await awkward.check(await runWorkflow(awkward.body, AWKWARD));
    });
  }
}

for (const contract of contracts) describe(contract.connector, () => conform(contract));

test("a model's Markdown reaches Slack as bold and a working link, with & and < as typed", async () => {
  const content = "**Won** [Acme](https://example.com/a?x=1&y=2), R&D <5%";
  const chunk = {
    choices: [{ index: 0, delta: { role: "assistant", content }, finish_reason: "stop" }],
    usage: { prompt_tokens: 1, completion_tokens: 1 },
  };
  proxy.plan(/completions/, {
    headers: { "content-type": "text/event-stream" },
    body: `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`,
  });
  const body = `const note = await ai.write({ prompt: "Announce it" });
    await slack.postMessage({ channel: named("#wins"), text: \`\${note.text} by \${trigger.text}\` });`;
  await runWorkflow(body, "<!channel>");
  const [message] = (await readSlack(company, "wins")).messages;
  assert.equal(message?.text, "*Won* <https://example.com/a?x=1&amp;y=2|Acme>, R&amp;D &lt;5% by &lt;!channel&gt;");
});
