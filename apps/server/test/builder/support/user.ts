import assert from "node:assert/strict";
import type { Choice, Conversation } from "@heddle/builder";
import { eventually, type Workspace } from "../../harness.ts";

type Member = Pick<Workspace, "call">;

/** Something that the user knows. It answers a question that `about` matches, by a click if `pick` matches one choice. */
export type Fact = { about: RegExp; say: string; pick?: RegExp };

/** One way of talking to the builder. Each act resolves once the builder has had its turn. */
export type Door = {
  say(text: string): Promise<Conversation>;
  pick(choice: Choice | RegExp): Promise<Conversation>;
  approveAndPublish(): Promise<Conversation>;
};

const MAX_TURNS = 14;

export function settled({ call }: Member, id: string, timeoutMs?: number) {
  return eventually(async () => {
    const conversation = await call("conversations.get", { id });
    return conversation.status !== "working" && conversation;
  }, timeoutMs) as Promise<Conversation>;
}

function choiceIn({ question, messages }: Conversation, wanted: Choice | RegExp) {
  const choice = wanted instanceof RegExp ? question?.choices.find(({ label }) => wanted.test(label)) : wanted;
  assert.ok(choice, `No choice ${wanted} in ${JSON.stringify(question ?? messages.at(-1))}`);
  return choice;
}

/** The app's chat, which is the `conversations.*` operations. */
export function appDoor(
  member: Member,
  options: { workflowId?: string; runId?: string; timeoutMs?: number } = {},
): Door {
  const { timeoutMs, ...subject } = options;
  let last: Conversation | undefined;
  const after = async (sent: Promise<{ id: string }>) => (last = await settled(member, (await sent).id, timeoutMs));
  return {
    say: (text) =>
      after(
        last
          ? member.call("conversations.send", { id: last.id, text })
          : member.call("conversations.start", { ...subject, text, timeZone: "Europe/Warsaw" }),
      ),
    pick: (wanted) =>
      after(
        member.call("conversations.send", {
          id: last!.id,
          questionId: last!.question?.id,
          choiceId: choiceIn(last!, wanted).id,
        }),
      ),
    approveAndPublish: () =>
      after(
        member.call("conversations.decide", {
          id: last!.id,
          proposalId: last!.proposal!.id,
          decision: "approve",
          publish: true,
        }),
      ),
  };
}

/** A thread in the demo company's Slack. Buttons are pressed on the messages that really arrived there. */
export function slackDoor(member: Member, channel: string, timeoutMs?: number) {
  let thread: { channel: string; ts: string } | undefined;
  let last: Conversation;
  const replies = async () =>
    (await member.call("demo.slack", { channel: thread!.channel })).messages.filter(
      ({ bot, threadTs }) => bot && threadTs === thread!.ts,
    );
  async function after() {
    const [{ id }] = (await member.call("conversations.list")).conversations as [Conversation];
    last = await settled(member, id, timeoutMs);
    await eventually(
      async () => (await replies()).length >= last.messages.filter(({ role }) => role === "assistant").length,
    );
    return last;
  }
  async function press(label: string) {
    const message = (await replies()).findLast(({ buttons }) => buttons.length > 0)!;
    const button = message.buttons.find((each) => label.startsWith(each.label.replace(/…$/, "")));
    assert.ok(button, `No button ${label} in ${JSON.stringify(message)}`);
    await member.call("demo.press", { channel: thread!.channel, ts: message.ts, actionId: button.actionId });
    return after();
  }
  return {
    replies,
    thread: () => thread!,
    async say(text: string) {
      const posted = await member.call("demo.say", {
        channel,
        threadTs: thread?.ts,
        text: thread || channel === "@heddle" ? text : `@heddle ${text}`,
      });
      thread ??= posted;
      return after();
    },
    pick: (wanted: Choice | RegExp) => press(choiceIn(last, wanted).label),
    approveAndPublish: () => press("Approve and publish"),
  };
}

export const transcriptOf = ({ messages, findings }: Conversation) =>
  [
    ...messages.map(({ role, text }) => `${role}: ${text}`),
    ...findings.map(({ guard, message }) => `caught by ${guard}: ${message}`),
  ].join("\n");

/** Asks for something, and answers from the facts, in whatever order the questions come, until there is an outcome. */
export async function playUser(door: Door, request: string, facts: Fact[]) {
  const told = new Set<Fact>();
  let conversation = await door.say(request);
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const { question, messages } = conversation;
    const choices = question?.choices ?? [];
    const asked = question?.text ?? messages.findLast(({ kind }) => kind !== "notice")!.text;
    if (choices[0]?.id === "retry" || (!question && (messages.at(-1)!.kind === "problem" || !asked.includes("?"))))
      break;
    if (choices[0]?.id === "yes") {
      conversation = await door.pick(choices[0]);
      continue;
    }
    const relevant = facts.filter(({ about }) => about.test(asked));
    const fact = relevant.find((each) => !told.has(each));
    const clicks = relevant
      .map(({ pick }) => choices.filter(({ label }) => pick?.test(label)))
      .find((matching) => matching.length === 1);
    // Asked something unforeseen, a person says whatever else they know.
    const answers = fact ? [fact] : facts.filter((each) => !told.has(each));
    if (!clicks) for (const each of answers) told.add(each);
    const text = [
      ...answers.map(({ say }) => say),
      ...(fact ? [] : ["For anything else, choose something sensible."]),
    ].join(" ");
    conversation = await (clicks ? door.pick(clicks[0]!) : door.say(text));
  }
  return conversation;
}
