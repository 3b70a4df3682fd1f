import type { Catalog } from "@heddle/language";
import { ask, type ConversationState } from "../conversation/state.ts";
import type { BuilderTools } from "../conversation/tools.ts";
import type { Build, Candidate } from "./build.ts";
import { withCallFallback } from "./call-fallback.ts";
import { askAboutName, lookUpNames, withNames } from "./names.ts";

export const resolveKey = (build: Build): string => `resolve-${build.id}`;

/**
 * Turns the candidate's names into ids. Returns false when it must wait: a name needs a question, and another is
 * open or the task is not confirmed yet.
 */
export async function resolve(
  state: ConversationState,
  build: Build,
  candidate: Candidate,
  catalog: Catalog,
  tools: BuilderTools,
): Promise<boolean> {
  let resolved = candidate;
  const unreachable = new Set<string>();
  for (const open of await lookUpNames(candidate.workflow, catalog, build.names, tools)) {
    const { lookup, name, found } = open;
    if (found.kind === "failed" && !found.passing) {
      unreachable.add(`“${name}” could not be looked up, and will be when you publish. ${found.message}`);
      continue;
    }
    if (found.kind === "failed") {
      state.stalled[resolveKey(build)] = `I could not look up “${name}”. ${found.message}`;
      return true;
    }
    const fallback = found.kind === "none" ? withCallFallback(resolved, lookup, name, catalog) : undefined;
    if (fallback) {
      resolved = fallback;
      continue;
    }
    if (!build.confirmed || state.question || state.turn !== null) return false;
    const { text, hint, options } = askAboutName(open, catalog);
    const choices = options.map(({ name: label, detail }, at) => ({ id: String(at), label, detail }));
    state.findings.push({ guard: "names", message: text });
    ask(state, { text, hint, choices, purpose: { kind: "name", lookup, name, options } });
    return true;
  }
  const workflow = withNames(resolved.workflow, catalog, build.names);
  Object.assign(build, {
    phase: "prove",
    candidate: { ...resolved, workflow, concerns: [...resolved.concerns, ...unreachable] },
  });
  return true;
}
