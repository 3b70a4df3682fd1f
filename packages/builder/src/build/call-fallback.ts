import {
  applyEdits,
  type Catalog,
  checkWorkflow,
  type Edit,
  freshName,
  inputAt,
  namesIn,
  parseStatements,
  printExpression,
  type StepNode,
  walkNodes,
} from "@heddle/language";
import type { Candidate } from "./build.ts";

/**
 * The one stated fallback. When a call starts the workflow and a channel that it posts to does not exist, the message
 * goes to the account's channel, or else to the call's host. Undefined where that does not apply.
 */
export function withCallFallback(
  candidate: Candidate,
  lookup: string,
  name: string,
  catalog: Catalog,
): Candidate | undefined {
  const { workflow } = candidate;
  if (lookup !== "slack.channel" || !workflow.trigger?.name.startsWith("calls.")) return undefined;
  const posts = [...walkNodes(workflow.steps)].filter((node): node is StepNode => {
    const channel =
      node.kind === "step" && node.step === "slack.postMessage" ? inputAt(node.input, "channel") : undefined;
    return channel?.kind === "named" && channel.name === name;
  });
  const event = workflow.eventName ?? "trigger";
  const taken = namesIn(workflow);
  const served = structuredClone(candidate.served);
  const edits = posts.flatMap((post): Edit[] => {
    const [found, channel] = ["found channel", "account channel"].map((words) => {
      const fresh = freshName(words, taken);
      taken.add(fresh);
      return fresh;
    });
    const text = printExpression(inputAt(post.input, "text")!);
    const { nodes: parsed } = parseStatements(`
      let ${channel}: string | null = null;
      if (${event}.account) {
        // Find the account's channel
        const ${found} = await slack.findAccountChannel({ account: ${event}.account.name });
        ${channel} = ${found}?.id ?? null;
      }
      if (${channel}) {
        // Post to the account's channel
        await slack.postMessage({ channel: ${channel}, text: ${text} });
      } else {
        // Tell the host instead
        await slack.directMessage({ user: ${event}.host.email, text: ${text} });
      }`);
    const nodes = parsed ?? [];
    const sends = [...walkNodes(nodes.slice(-1))].slice(1).map(({ id }) => id);
    for (const ids of Object.values(served)) if (ids.includes(post.id)) ids.splice(ids.indexOf(post.id), 1, ...sends);
    return [
      { op: "insert", at: { after: post.id }, nodes },
      { op: "remove", ids: [post.id] },
    ];
  });
  const result = applyEdits(workflow, edits);
  if (
    posts.length === 0 ||
    !result.ok ||
    checkWorkflow(result.workflow, catalog).some(({ severity }) => severity === "error")
  )
    return undefined;
  const note = `I found no channel called “${name}”. The message goes to the account's channel instead, or to the call's host as a direct message when there is none.`;
  return { ...candidate, workflow: result.workflow, served, notes: [...candidate.notes, note] };
}
