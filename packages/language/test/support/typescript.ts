import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { generateSdk, type Catalog } from "../../src/index.ts";

const TSC = fileURLToPath(new URL("bin/tsc", import.meta.resolve("typescript/package.json")));

/** The errors that one run of `tsc --strict` finds in each workflow, given the catalog's SDK. Throws if the SDK has any. */
export function typeCheck(catalog: Catalog, sources: string[]): string[][] {
  const folder = mkdtempSync(join(tmpdir(), "heddle-tsc-"));
  try {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      target: "es2024",
      module: "preserve",
      lib: ["es2024"],
      types: [],
    };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    writeFileSync(join(folder, "heddle.sdk.ts"), generateSdk(catalog));
    sources.forEach((source, index) => writeFileSync(join(folder, `w${index}.ts`), source));
    const run = spawnSync(process.execPath, [TSC, "--pretty", "false"], {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    const errors = sources.map((): string[] => []);
    for (const line of run.stdout.split("\n").filter((text) => /^\S/.test(text))) {
      const [, index, message] = /^w(\d+)\.ts(.*)/.exec(line) ?? [];
      // After a syntax error, tsc reports nothing else, so no file would have been judged.
      if (index === undefined || (/error TS1\d{3}:/.test(line) && !/TS1345/.test(line))) throw new Error(line);
      errors[Number(index)]!.push(message!);
    }
    if (run.status !== 0 && errors.every((found) => found.length === 0))
      throw new Error(`tsc did not run: ${run.stderr}`);
    return errors;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
