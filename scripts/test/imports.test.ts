import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../../apps/cli/src/build/checkout.ts";

const BELOW_PLATFORM = ["language", "engine", "connectors", "builder", "demo"];

/** What each workspace's source may import. */
const ALLOWED = {
  "packages/language": [],
  "packages/demo": [],
  "packages/engine": ["language"],
  "packages/connectors": ["language"],
  "packages/builder": ["language", "engine"],
  "packages/platform": BELOW_PLATFORM,
  temporal: [...BELOW_PLATFORM, "platform"],
  "apps/server": [...BELOW_PLATFORM, "platform", "temporal"],
  "apps/cli": [...BELOW_PLATFORM, "platform", "server"],
  "apps/web": ["language", "engine", "builder", "platform"],
};

function importsOf(workspace) {
  return globSync(`${workspace}/src/**/*.{ts,tsx}`, { cwd: root, exclude: ["**/generated/**"] }).flatMap((file) =>
    [
      ...readFileSync(path.join(root, file), "utf8").matchAll(
        /(?:^(?:import|export)\b[^;"]*?from |^import |\bimport\()"([^"]+)"/gm,
      ),
    ].map(([, specifier]) => ({ file, specifier })),
  );
}

const isForbidden = (workspace, { file, specifier }) => {
  if (specifier.startsWith(".")) return !path.join(path.dirname(file), specifier).startsWith(`${workspace}/`);
  if (specifier.startsWith("@prisma/")) return workspace !== "packages/platform";
  return specifier.startsWith("@heddle/") && !ALLOWED[workspace].includes(specifier.split("/")[1]);
};

test("imports point one way, and only the platform touches Prisma", () => {
  for (const workspace of Object.keys(ALLOWED)) {
    const found = importsOf(workspace);
    assert.ok(found.length > 0, workspace);
    assert.deepEqual(
      found.filter((each) => isForbidden(workspace, each)),
      [],
    );
  }
});
