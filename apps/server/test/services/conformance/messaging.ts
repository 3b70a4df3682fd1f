import assert from "node:assert/strict";
import { readMailbox, readSlack } from "@heddle/demo";
import { parseMail } from "@heddle/demo/mail/mailbox";
import { AWKWARD, NO_LISTS, ONE_LINE, type Contract } from "./contract.ts";
import { company, lookUp, run, sent } from "./rig.ts";

const mail = (step: string) => ({
  call: () => ({ step, input: { to: ["ana@example.com"], subject: "Hello", text: "Hello" } }),
  output: {},
  paging: NO_LISTS,
  findsNothing: NO_LISTS,
  awkward: {
    body: `await ${step}({ to: ["ana@example.com"], subject: trigger.text, text: trigger.text, html: \`<p>\${trigger.text}</p>\` });`,
    async check() {
      const raw = step === "gmail.send" && Buffer.from(JSON.parse(sent(/send$/).body).raw, "base64url");
      const got = raw ? await parseMail(raw, ["ana@example.com"]) : (await readMailbox(company))[0]!;
      assert.deepEqual([got.to, got.subject, got.text], [["ana@example.com"], ONE_LINE, AWKWARD.replace("\r", "")]);
      assert.match(got.html!, /^<p>O&#39;Ex &quot;q&quot; \\ &lt;!channel&gt; &lt;b&gt;R&amp;D/);
      if (raw) assert.doesNotMatch(raw.toString().split("\r\n\r\n")[0]!, /^Bcc:/m);
    },
  },
});

export const messagingContracts: Contract[] = [
  {
    connector: "slack",
    call: () => ({ step: "slack.postMessage", input: { channel: "#sales", text: "Hello" } }),
    output: { channel: "C000000003" },
    target: /chat\.postMessage/,
    failureIn200: {
      reply: { body: { ok: false, error: "is_archived" } },
      message: /is_archived\. The channel is archived/,
    },
    unauthorized: { body: { ok: false, error: "token_revoked" } },
    paging: {
      async list() {
        // A search that finds nothing reads the list afresh.
        await run({ step: "slack.findAccountChannel", input: { account: "Nobody" } });
        return lookUp("slack", "channel")();
      },
      target: /conversations\.list/,
      count: 22,
    },
    findsNothing: { call: { step: "slack.findUser", input: { user: "nobody@example.com" } }, output: null },
    awkward: {
      body: `const first = await slack.postMessage({ channel: named("#news"), text: \`*New:* \${trigger.text}\` });
        await slack.reply({ channel: first.channel, thread: first.ts, text: trigger.text });
        const direct = await slack.directMessage({ user: named("Grace Liu"), text: trigger.text });
        return direct.channel;`,
      async check(direct) {
        const escaped = AWKWARD.replace("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
        const [first, reply] = (await readSlack(company, "news")).messages;
        assert.deepEqual([first?.text, reply?.text, reply?.threadTs], [`*New:* ${escaped}`, escaped, first?.ts]);
        assert.equal((await readSlack(company, String(direct))).messages[0]?.text, escaped);
      },
    },
  },
  {
    connector: "email",
    ...mail("email.send"),
    target: /\r\n\.\r\n$/,
    failureIn200: { reply: { body: "554 Message looks like spam" }, message: /554 Message looks like spam/ },
    throttled: { body: "451 Try again later", waitMs: undefined },
  },
  {
    connector: "gmail",
    ...mail("gmail.send"),
    target: /messages\/send/,
    failureIn200: {
      reply: { body: { error: { message: "Mail service not enabled" } } },
      message: /Mail service not enabled/,
    },
    throttled: {
      status: 403,
      body: { error: { message: "Slow down", errors: [{ reason: "userRateLimitExceeded" }] } },
      waitMs: undefined,
    },
    refreshes: true,
  },
  {
    connector: "discord",
    call: () => ({ step: "discord.postMessage", input: { text: "Hello" } }),
    output: {},
    target: /^POST .*webhooks/,
    failureIn200: { reply: { body: { message: "Blocked by AutoMod", code: 200_000 } }, message: /AutoMod/ },
    throttled: {
      status: 429,
      body: { message: "You are being rate limited.", retry_after: 0.35, global: false },
      waitMs: 350,
    },
    paging: NO_LISTS,
    findsNothing: NO_LISTS,
    awkward: {
      body: "await discord.postMessage({ text: `**New:** ${trigger.text}` });",
      check() {
        const { content, allowed_mentions } = JSON.parse(sent(/^POST .*webhooks/).body);
        assert.deepEqual(allowed_mentions, { parse: [] });
        assert.match(content, /^\*\*New:\*\* .*\\\*x\\\*/);
        assert.equal(content.replaceAll(/\\(.)/g, "$1"), `**New:** ${AWKWARD}`);
      },
    },
  },
];
