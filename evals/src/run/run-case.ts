import type { Conversation } from "@heddle/builder";
import { listNames } from "@heddle/language";
import { OperationError, type Platform } from "@heddle/platform";
import type { CaseSpec } from "../cases/case.ts";
import { gradeDecisions } from "./actors.ts";
import { readDirectory } from "./directory.ts";
import type { Casting } from "./models.ts";
import { observe } from "./observe.ts";
import type { Outcome } from "./outcome.ts";
import { type Subject, talk } from "./talk.ts";
import { type Call, openWorkspace } from "./workspace.ts";

function publish(call: Call, name: string, trigger: string, body: string): Promise<{ id: string }> {
  const source = `export default workflow({ name: "${name}", trigger: triggers.${trigger}, async run(trigger) {\n${body}\n} });`;
  return call("workflows.push", { source, publish: true });
}

async function prepare(call: Call, { setup, existing }: CaseSpec): Promise<Subject> {
  if (setup) {
    const { id } = await publish(call, "Set-up", "manual({})", setup);
    const { error } = await call("runs.start", { workflowId: id, wait: true });
    if (error) throw new Error(`The case's set-up failed: ${error.message}`);
    await call("workflows.delete", { id });
  }
  if (!existing) return { workflowId: (await call("workflows.create", {})).id };
  const { id: workflowId } = await publish(call, "Existing chore", existing.trigger, existing.body);
  if (!existing.pastRun) return { workflowId };
  return { workflowId, runId: (await call("runs.start", { workflowId, input: existing.pastRun, wait: true })).runId };
}

/** Gives the reason if the approved draft cannot be published. */
async function approveAndPublish(call: Call, { id, proposal, workflowId }: Conversation): Promise<string | null> {
  try {
    await call("conversations.decide", { id, proposalId: proposal?.id ?? "", decision: "approve" });
    await call("workflows.publish", { id: workflowId ?? "" });
    await call("workflows.pause", { id: workflowId ?? "" });
    return null;
  } catch (error) {
    if (error instanceof OperationError) return error.message;
    throw error;
  }
}

/** One trial of a case, in a workspace of its own. */
export async function runCase(platform: Platform, spec: CaseSpec, casting: Casting): Promise<Outcome> {
  const workspace = await openWorkspace(platform, spec.id);
  const { call } = workspace;
  const subject = await prepare(call, spec);
  const models = await casting(platform, workspace);
  const id = subject.workflowId as string;
  const before = (await call("workflows.get", { id })).workflow;

  const started = performance.now();
  const { conversation, questions } = await talk(call, models.person, spec, subject);
  const seconds = (performance.now() - started) / 1000;
  const { findings, usage, status } = conversation;
  const messages = conversation.messages.map(({ role, kind, text }) => ({ role, kind, text }));
  const refused = (await call("conversations.gaps", {})).gaps.length > 0;
  const ending = status === "proposed" ? "proposed" : refused ? "refused" : "stuck";
  const publishError = ending === "proposed" ? await approveAndPublish(call, conversation) : null;

  const after = (await call("workflows.get", { id })).workflow;
  const { catalog } = await call("catalog.get", {});
  const directory = await readDirectory(call, catalog);
  const scenarios = ending === "proposed" && !publishError && "scenarios" in spec.expect ? spec.expect.scenarios : [];
  const observations = await Promise.all(
    scenarios.map((scenario) => observe({ call, catalog, directory }, after, scenario)),
  );
  const names = Object.fromEntries(
    listNames(after, catalog).map(({ name, id: found = name }) => {
      const known = String(directory.withNames(found));
      return [found, known === found ? name : known];
    }),
  );
  const grade = await gradeDecisions(models.grader, spec, messages);
  return {
    ending,
    questions,
    messages,
    findings,
    usage,
    seconds,
    before,
    after,
    publishError,
    names,
    observations,
    grade,
  };
}
