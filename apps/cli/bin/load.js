// This folder is plain JavaScript, since it must run under Node 20 before anything is built.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { DIST, inputsFile, ROOT } from "./paths.js";

const modifiedAt = (file) => statSync(path.join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs;

function isStale(name) {
  if (!existsSync(inputsFile(name))) return true;
  const { startedAt, files } = JSON.parse(readFileSync(inputsFile(name), "utf8"));
  return files.some((file) => !(modifiedAt(file) <= startedAt));
}

function generateDatabaseClient() {
  const generatedAt = modifiedAt("packages/platform/src/generated/client.ts");
  const schemas = readdirSync(path.join(ROOT, "prisma/schema")).map((file) => `prisma/schema/${file}`);
  if (schemas.every((file) => modifiedAt(file) <= generatedAt)) return;
  const { status, stderr } = spawnSync(process.execPath, ["prisma/generate.js"], { cwd: ROOT, encoding: "utf8" });
  if (status !== 0) throw new Error(`The database client could not be generated.\n${stderr}`);
}

/** Builds a bundle if its sources have changed. An installed package comes built, and has no sources. */
export async function buildIfStale(name) {
  if (!existsSync(path.join(ROOT, "turbo.json")) || !isStale(name)) return;
  if (name === "main") {
    console.error("Building Heddle…");
    generateDatabaseClient();
  }
  await (await import("./bundle.js")).bundle(name);
}

export async function load(name) {
  await buildIfStale(name);
  return import(pathToFileURL(path.join(DIST, `${name}.js`)).href);
}
