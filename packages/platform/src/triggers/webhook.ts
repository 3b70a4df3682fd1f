import { createHmac } from "node:crypto";
import { sameText } from "@heddle/connectors";
import {
  constantValue,
  inputAt,
  type Json,
  type JsonSchema,
  stringifyJson,
  type Trigger,
  validateValue,
} from "@heddle/language";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { statement } from "../runs/sql.ts";
import { type StartedRun, startRun } from "../runs/start.ts";
import { unseal } from "../secrets/seal.ts";
import { metrics } from "../telemetry/metrics.ts";
import { loadVersion } from "../workflows/versions.ts";
import { type FormFields, formToBody } from "./form-fields.ts";
import { recordRefusal } from "./refusals.ts";
import type { TriggerRef } from "./timer.ts";

export type Delivery = {
  /** With lower-case names. */
  headers: Record<string, string>;
  query: Record<string, string>;
  wait: boolean;
  /** Called only for an address that exists. */
  read(): Promise<Uint8Array>;
  decode(bytes: Uint8Array): Promise<Json | FormFields>;
};

type Address = TriggerRef & { token: string; sealedSecret: string | null; version: number | null; status: string };

const SIGNATURE_HEADERS = ["heddle-signature", "x-hub-signature-256"];
/** Every member can read a run's event. */
const CREDENTIAL_HEADERS = ["authorization", "proxy-authorization", "cookie", "x-api-key"];
const PROBLEMS_NAMED = 5;

const findAddress = statement<Address>(
  "webhooks.address",
  `SELECT w.tenant_id AS "tenantId", w.id AS "workflowId", token, sealed_secret AS "sealedSecret", published_version AS version, status
   FROM webhook JOIN workflow w ON w.id = workflow_id WHERE token = $1`,
);

const bodySchemas = new WeakMap<Trigger, JsonSchema>();

function bodySchema(trigger: Trigger): JsonSchema {
  if (!bodySchemas.has(trigger))
    bodySchemas.set(trigger, (constantValue(inputAt(trigger.input, ["body"])) ?? {}) as JsonSchema);
  return bodySchemas.get(trigger) as JsonSchema;
}

function requireSignature(secret: string, headers: Delivery["headers"], bytes: Uint8Array): void {
  const expected = `sha256=${createHmac("sha256", secret).update(bytes).digest("hex")}`;
  if (SIGNATURE_HEADERS.some((name) => sameText(headers[name] ?? "", expected))) return;
  throw new OperationError(
    "forbidden",
    "The signature is missing or wrong. Send Heddle-Signature: sha256=, then the hex HMAC-SHA256 of the body with this webhook's secret.",
  );
}

function requireShape(schema: JsonSchema, body: Json): void {
  const problems = validateValue(schema, body).slice(0, PROBLEMS_NAMED);
  if (problems.length === 0) return;
  const message = `The body does not fit this webhook: ${problems.map((problem) => problem.message).join(" ")}`;
  throw new OperationError("invalid_input", message, { problems });
}

/** Some proxies repeat the request's address in a header, and whoever reads that could start runs. */
function withoutCredentials(headers: Delivery["headers"], token: string): Delivery["headers"] {
  const kept = { ...headers };
  for (const name in kept) {
    if (CREDENTIAL_HEADERS.includes(name) || kept[name]!.includes(token)) kept[name] = "[hidden]";
  }
  return kept;
}

/** A Standard Webhooks sender keeps its id when it sends again. From others, that header may name the subscription. */
function deliveryId(headers: Delivery["headers"]): string | undefined {
  const standard = ["webhook", "svix"].find((prefix) => headers[`${prefix}-signature`]?.startsWith("v1"));
  return headers["idempotency-key"] || (standard && headers[`${standard}-id`]);
}

async function accept(
  platform: Platform,
  address: Address,
  delivery: Delivery,
  seen: { body?: Json },
): Promise<StartedRun> {
  const { tenantId, workflowId, version, status, sealedSecret } = address;
  const { headers, query, wait } = delivery;
  const bytes = await delivery.read();
  if (sealedSecret) requireSignature(unseal(platform, tenantId, sealedSecret), headers, bytes);
  const trigger = version ? (await loadVersion(platform, tenantId, workflowId, version)).workflow.trigger : null;
  const schema = trigger?.name === "webhook" ? bodySchema(trigger) : undefined;
  const decoded = await delivery.decode(bytes);
  const body = (seen.body = decoded instanceof Map ? formToBody(decoded, schema ?? {}) : decoded);

  if (!version || !schema)
    throw new OperationError("conflict", "This webhook is not published yet. Publish it, then send again.");
  if (status !== "active")
    throw new OperationError("conflict", `This workflow is ${status}. Resume it, then send again.`);
  requireShape(schema, body);
  const key = deliveryId(headers);
  const event = { body, headers: withoutCredentials(headers, address.token), query };
  return startRun(platform, {
    tenantId,
    workflowId,
    version,
    event,
    eventKey: key ? `webhook/${key}` : undefined,
    source: "webhook",
    wait,
  });
}

/** Starts a run for a request to a workflow's address, or throws the refusal, which the app then shows too. */
export async function receiveWebhook(platform: Platform, token: string, delivery: Delivery): Promise<StartedRun> {
  const [address] = await findAddress(platform, token);
  if (!address) throw new OperationError("not_found", "No workflow has this address. Copy it again from the trigger.");
  const seen: { body?: Json } = {};
  try {
    return await accept(platform, address, delivery, seen);
  } catch (error) {
    if (!(error instanceof OperationError) || error.status >= 500) throw error;
    metrics.webhooksRefused.inc({ code: error.code });
    await recordRefusal(platform, address, error.message, "body" in seen ? stringifyJson(seen.body) : undefined);
    throw error;
  }
}
