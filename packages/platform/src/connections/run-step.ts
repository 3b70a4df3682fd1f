import { setTimeout as sleep } from "node:timers/promises";
import {
  findConnector,
  Pending,
  reconcileDefinition,
  type Reconciled,
  runDefinition,
  type StepContext,
  type StepDefinition,
  StepError,
} from "@heddle/connectors";
import { findStep, isJsonObject, type Json, type JsonObject } from "@heddle/language";
import { effectProblem } from "../drift/effects.ts";
import type { Platform } from "../kernel/platform.ts";
import { scrub } from "../secrets/scrub.ts";
import { sessionFor } from "./clients.ts";
import { connectionIn, type ConnectionTarget, findConnection } from "./find.ts";
import { reserveCall } from "./pace.ts";
import { type VersionRef, whyBarred } from "./publisher-access.ts";
import type { Session } from "./session.ts";

export type StepCall = { step: string; input: JsonObject; connection?: string };

/** A longer wait for the rate limit is slept durably, where it costs no worker and none of the step's time. */
const LONGEST_HELD_WAIT_MS = 1000;
/** Marks the progress of a step that has only been waiting for its turn. */
const AWAITED_TURN = "$awaitedTurn";

function splitName(step: string): [app: string, name: string] {
  const dot = step.indexOf(".");
  return [step.slice(0, dot), step.slice(dot + 1)];
}

function builtinStep(step: string): StepDefinition<unknown> | undefined {
  const [app, name] = splitName(step);
  return findConnector(app)?.steps.find((definition) => definition.name === name);
}

function targetOf({ step, connection }: StepCall, { catalog }: StepContext): ConnectionTarget {
  const chosen = connectionIn(catalog, step, connection);
  // With none in the catalog, publishing had none to check its publisher against.
  return { app: splitName(step)[0], connection: chosen, openOnly: chosen === undefined };
}

export function canReconcile(step: string): boolean {
  return builtinStep(step)?.reconcile !== undefined;
}

export function hasAwaitedTurn(context: Pick<StepContext, "progress">): boolean {
  return isJsonObject(context.progress) && context.progress[AWAITED_TURN] === true;
}

function ownContext(context: StepContext): StepContext {
  return hasAwaitedTurn(context) ? Object.assign(Object.create(context), { progress: undefined }) : context;
}

function perform(session: Session, { step, input }: StepCall, context: StepContext): Promise<Json | Pending> {
  const { connector, discovery } = session;
  const [app, name] = splitName(step);
  const definition = connector.steps.find((each) => each.name === name);
  if (definition) return session.use((client) => runDefinition(definition, client, input, context));
  const discovered = discovery?.steps?.find((each) => each.name === name);
  if (!discovered || !connector.runDiscovered) {
    throw new StepError("refused", `${app} no longer offers ${name}. Open the workflow to mend it.`);
  }
  const problem = effectProblem(findStep(context.catalog, step), discovered);
  if (problem) throw new StepError("refused", problem);
  return session.use((client) => connector.runDiscovered!(client, discovered, input, context));
}

/**
 * One attempt of a catalog step, with its connection's credentials and rate limit. No credential comes back out.
 * `version` is the published one that it belongs to. Without one, the caller has checked who may use the connection.
 */
export async function runStep(
  platform: Platform,
  tenantId: string,
  call: StepCall,
  context: StepContext,
  version?: VersionRef,
): Promise<Json | Pending> {
  const { connector, head } = await findConnection(platform, tenantId, targetOf(call, context));
  const barred =
    version && head?.restricted && (await whyBarred(platform, version, splitName(call.step)[0], head.name));
  if (barred) throw new StepError("refused", barred);
  const waitMs = head && context.progress === undefined ? await reserveCall(platform, tenantId, connector, head) : 0;
  if (waitMs > LONGEST_HELD_WAIT_MS) return new Pending({ [AWAITED_TURN]: true }, waitMs);
  if (waitMs > 0) await sleep(waitMs);
  const session = await sessionFor(platform, tenantId, connector, head);
  const result = await perform(session, call, ownContext(context));
  return result instanceof Pending ? result : scrub(result, session.secrets);
}

/** Asks the service whether a write with an unknown outcome happened. */
export async function reconcileStep(
  platform: Platform,
  tenantId: string,
  call: StepCall,
  context: StepContext,
): Promise<Reconciled> {
  const definition = builtinStep(call.step);
  if (!definition?.reconcile) return { state: "unknown" };
  const { connector, head } = await findConnection(platform, tenantId, targetOf(call, context));
  const session = await sessionFor(platform, tenantId, connector, head);
  const result = await session.use((client) =>
    reconcileDefinition(definition, client, call.input, ownContext(context)),
  );
  return result.state === "done" ? { state: "done", output: scrub(result.output, session.secrets) } : result;
}
