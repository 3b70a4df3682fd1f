#!/usr/bin/env node
import module from "node:module";
import { fileURLToPath } from "node:url";
import { load } from "./load.js";

const launcher = await load("launcher");
if (launcher.nodeIsNewEnough) {
  launcher.dieWithLauncher();
  module.enableCompileCache();
  await load("main");
} else {
  launcher.runUnderNewerNode(fileURLToPath(import.meta.url), process.argv.slice(2));
}
