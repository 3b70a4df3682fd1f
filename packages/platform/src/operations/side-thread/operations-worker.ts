import { parentPort, workerData } from "node:worker_threads";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import { createPlatform } from "../../kernel/create-platform.ts";
import type { Settings } from "../../settings/settings.ts";
import { runHere } from "../call.ts";
import { OperationError } from "../error.ts";
import { findOperation } from "../registry.ts";
import type { SideReply, SideRequest } from "./protocol.ts";

const POOL_SIZE = 4;
const MAX_REPLY_MB = 24;

// To the database and to Temporal, this thread is one more server process.
const platform = await createPlatform({ ...(workerData as Settings), databasePoolSize: POOL_SIZE });

async function answer({ id, principal, name, input }: SideRequest): Promise<SideReply> {
  try {
    const output = stringifyJson(await runHere(platform, principal, findOperation(name)!, parseJson(input)));
    if (output.length <= MAX_REPLY_MB * 2 ** 20) return { id, output };
    throw new OperationError("too_large", `The reply would be over ${MAX_REPLY_MB} MB. Try a smaller example.`);
  } catch (error) {
    if (error instanceof OperationError) return { id, refusal: stringifyJson(error.toJSON()) };
    return { id, fault: error instanceof Error ? (error.stack ?? error.message) : String(error) };
  }
}

parentPort!.on("message", async (request: SideRequest | "close") => {
  if (request !== "close") return parentPort!.postMessage(await answer(request));
  await platform.close();
  process.exit();
});
