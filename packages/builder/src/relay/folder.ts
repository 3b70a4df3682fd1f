import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { type Reply, replySchema, type Responder } from "./exchange.ts";

const POLL_MS = 250;

function readReply(text: string): Reply | string {
  try {
    const reply = replySchema.safeParse(JSON.parse(text));
    return reply.success ? reply.data : z.prettifyError(reply.error);
  } catch (error) {
    return `It is not valid JSON: ${(error as Error).message}`;
  }
}

/** Writes each request to a folder, and waits for a reply file. The folder's README says how to answer. */
export function folderResponder(folder: string): Responder {
  mkdirSync(folder, { recursive: true });
  copyFileSync(new URL("./folder-readme.md", import.meta.url), join(folder, "README.md"));
  copyFileSync(new URL("./wait.sh", import.meta.url), join(folder, "wait.sh"));
  rmSync(join(folder, "DONE"), { force: true });
  let count = Math.max(0, ...readdirSync(folder).map((name) => Number.parseInt(name, 10) || 0));

  return async ({ text, signal }) => {
    const stem = join(folder, String(++count).padStart(3, "0"));
    await writeFile(`${stem}.partial`, `${text}\n`);
    await rename(`${stem}.partial`, `${stem}.request.md`);
    let previous: string | undefined;
    while (!signal.aborted) {
      await sleep(POLL_MS);
      const written = await readFile(`${stem}.reply.json`, "utf8").catch(() => undefined);
      const reply = written === undefined ? undefined : readReply(written);
      if (typeof reply === "object") {
        await rm(`${stem}.error.txt`, { force: true });
        return reply;
      }
      // A file that is still being written is not yet wrong.
      if (reply !== undefined && written === previous) await writeFile(`${stem}.error.txt`, `${reply}\n`);
      previous = written;
    }
    await Promise.all(["request.md", "error.txt"].map((ending) => rm(`${stem}.${ending}`, { force: true })));
    throw new Error("The caller stopped waiting.");
  };
}
