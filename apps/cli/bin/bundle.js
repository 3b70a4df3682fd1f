// Builds dist/ from the sources. Loading a few files instead of thousands is most of a quick start.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { DIST, inputsFile, ROOT } from "./paths.js";

const ENTRIES = {
  launcher: ["apps/cli/src/launch/newer-node.ts"],
  main: [
    "apps/cli/src/main.ts",
    "packages/connectors/src/code/sandbox-worker.ts",
    "packages/connectors/src/openapi/import-worker.ts",
    "packages/platform/src/operations/side-thread/operations-worker.ts",
  ],
};

/** These load native code or files of their own, so they stay packages: the root's `dependencies`. */
const { dependencies } = JSON.parse(readFileSync(path.join(ROOT, "package.json"), "utf8"));

const LOCATION = /new URL\("\.\/([\w-]+-worker)\.ts", import\.meta\.url\)|import\.meta\.url/g;
const LAZY_PACKAGE = /(?<!typeof )\bimport\("(?!\.|node:|@heddle\/)[^"]+"\)(?!\.[A-Z])/g;

/** Makes our files behave in the bundle as they do when Node runs them directly. */
const asInNode = {
  name: "as-in-node",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path: file }) => {
      const original = `new URL(${JSON.stringify(path.relative(DIST, file))}, import.meta.url).href`;
      const contents = readFileSync(file, "utf8")
        // Assets stay beside their sources, and a worker thread becomes an entry of its own.
        .replaceAll(LOCATION, (_, worker) => (worker ? `new URL("./${worker}.js", import.meta.url)` : original))
        // esbuild gives a lazily loaded CommonJS package only a default export.
        .replaceAll(LAZY_PACKAGE, "$&.then((loaded) => ({ ...loaded.default, ...loaded }))");
      return { contents, loader: "ts" };
    });
  },
};

// Another command may be reading or building at the same moment.
function writeWhole(file, contents) {
  writeFileSync(`${file}.${process.pid}`, contents);
  renameSync(`${file}.${process.pid}`, file);
}

export async function bundle(name) {
  const startedAt = Date.now();
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRIES[name].map((file, index) => ({ in: file, out: index === 0 ? name : path.parse(file).name })),
    outdir: DIST,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    external: Object.keys(dependencies),
    banner: {
      js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
    },
    plugins: [asInNode],
    metafile: true,
    write: false,
    logLevel: "error",
  });
  mkdirSync(DIST, { recursive: true });
  const isEntry = (file) => Number(path.basename(file.path) === `${name}.js`);
  for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) writeWhole(file.path, file.contents);
  const files = Object.keys(metafile.inputs).filter((file) => !file.includes("node_modules"));
  const schemas = readdirSync(path.join(ROOT, "prisma/schema")).map((file) => `prisma/schema/${file}`);
  writeWhole(inputsFile(name), JSON.stringify({ startedAt, files: [...files, ...schemas, "package-lock.json"] }));
}
