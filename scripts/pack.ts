// A checkout's dist/ keeps old chunks for servers that are still running. A package gets only the current ones.
import { rmSync } from "node:fs";
import { DIST } from "../apps/cli/bin/paths.js";
import { buildEverything } from "./build.ts";

rmSync(DIST, { recursive: true, force: true });
await buildEverything();
