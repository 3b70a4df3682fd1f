import {
  bindNames,
  type Catalog,
  type Diagnostic,
  findApp,
  findNode,
  listNames,
  type LookupOption,
  type Workflow,
} from "@heddle/language";
import type { Principal } from "../access/principal.ts";
import { type NamedConnection, requireConnectionUse } from "../connections/access.ts";
import { connectionIn } from "../connections/find.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { openLookup, resolveName } from "./lookups.ts";
import { matchName, type NameMatch } from "./match-name.ts";

type NameUse = { nodeId: string; input: string; lookup: string; name: string; id?: string };

/** `askedOf` is the connection whose names are in its `suggestions`. */
export type NameDiagnostic = Diagnostic & { askedOf?: NamedConnection };

type Verdict = { id?: string; problem?: Pick<NameDiagnostic, "severity" | "message" | "suggestions" | "askedOf"> };

/** Who wants to know: a member, who may use only some connections, or the check of a workflow that already runs. */
type Asker = Principal | "drift";

function describe(option: LookupOption): string {
  return option.detail ? `${option.name} (${option.detail})` : option.name;
}

function unresolved(message: string, options: LookupOption[]): Verdict {
  const advice =
    options.length > 0
      ? `Choose one: ${options.slice(0, 8).map(describe).join(", ")}.`
      : "Check the name, or choose another.";
  return {
    problem: { severity: "error", message: `${message} ${advice}`, suggestions: options.map((option) => option.name) },
  };
}

function optionsOf(match: NameMatch): LookupOption[] {
  return match.kind === "one" ? [match.option] : match.options;
}

async function judge(
  platform: Platform,
  tenantId: string,
  use: NameUse,
  connection: string | undefined,
  asker: Asker,
): Promise<Verdict> {
  const { name, id } = use;
  const app = use.lookup.split(".")[0]!;
  if (asker !== "drift") await requireConnectionUse(platform, asker, app, connection);
  const byName = (): Promise<NameMatch> => resolveName(platform, tenantId, use.lookup, name, connection);
  if (id === undefined) {
    const match = await byName();
    if (match.kind === "one") return { id: match.option.id };
    return unresolved(
      match.kind === "many" ? `"${name}" could mean several things.` : `Nothing is called "${name}".`,
      match.options,
    );
  }
  const lookup = openLookup(platform, tenantId, use.lookup, connection);
  const current = await lookup.byId(id);
  if (!current) {
    const message = `"${name}" no longer exists.`;
    const others = optionsOf(await byName()).filter((option) => option.id !== id);
    if (asker !== "drift") return unresolved(message, others);
    // Every member reads this message, and it is mailed, so the service's own names stay out of it.
    const askedOf = connection === undefined ? undefined : { app, name: connection };
    return {
      problem: {
        severity: "error",
        message: `${message} Choose another.`,
        suggestions: others.map((option) => option.name),
        askedOf,
      },
    };
  }
  if (asker === "drift" || matchName(name, lookup.title, [current]).kind === "one") return {};
  // Either it was renamed, or someone edited the name in code and left the old id beside it.
  const match = await byName();
  if (match.kind === "one" && match.option.id !== id) {
    return unresolved(`This says "${name}", but its id is that of "${current.name}".`, [match.option, current]);
  }
  if (optionsOf(match).some((option) => option.id === id)) return {};
  return {
    problem: {
      severity: "warning",
      message: `"${name}" is called "${current.name}" now, and that is what will be used.`,
      suggestions: [current.name],
    },
  };
}

function whereUsed(workflow: Workflow, nodeId: string): { step?: string; connection?: string } {
  const node = findNode(workflow, nodeId);
  if (node?.kind === "step") return { step: node.step, connection: node.options?.connection };
  return node ? {} : { step: workflow.trigger?.name, connection: workflow.trigger?.connection };
}

/** Fills in the id of every `named(…)`, and checks that those that have one still stand for something. */
export async function resolveNames(
  platform: Platform,
  tenantId: string,
  workflow: Workflow,
  catalog: Catalog,
  asker: Asker,
): Promise<{ workflow: Workflow; diagnostics: NameDiagnostic[] }> {
  const verdicts = new Map<string, Verdict>();
  const ids = new Map<string, string | undefined>();
  const diagnostics: NameDiagnostic[] = [];
  for (const use of listNames(workflow, catalog)) {
    const { step, connection } = whereUsed(workflow, use.nodeId);
    const app = findApp(catalog, use.lookup);
    // The checker reports the missing connection.
    if (app?.needsConnection && app.connections?.length === 0) continue;
    const own = connectionIn(catalog, use.lookup, step && findApp(catalog, step) === app ? connection : undefined);
    const key = JSON.stringify([use.lookup, use.name, use.id, own]);
    const verdict =
      verdicts.get(key) ??
      (await judge(platform, tenantId, use, own, asker).catch((error: unknown): Verdict => {
        if (!(error instanceof OperationError) || asker === "drift") throw error;
        return use.id === undefined
          ? { problem: { severity: "error", message: `"${use.name}" could not be looked up. ${error.message}` } }
          : {};
      }));
    verdicts.set(key, verdict);
    if (use.id === undefined) ids.set(JSON.stringify([use.lookup, use.name, use.nodeId]), verdict.id);
    if (verdict.problem)
      diagnostics.push({ code: "unresolved", nodeId: use.nodeId, step, input: use.input, ...verdict.problem });
  }
  if (ids.size === 0) return { workflow, diagnostics };
  return {
    workflow: bindNames(workflow, catalog, (lookup, name, nodeId) => ids.get(JSON.stringify([lookup, name, nodeId]))),
    diagnostics,
  };
}
