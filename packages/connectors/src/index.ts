export { builtinCatalog, findConnector } from "./catalog.ts";
export { createGuard, type Guard } from "./guard/guard.ts";
export * from "./kit/index.ts";
export { connectors } from "./registry.ts";
export { appFromSource, isBuiltinApp, sourceApp, sourceNameProblem } from "./sources/app-from-source.ts";
export { AGENT_STEP } from "./ai/names.ts";
export { appsMentionedIn, CODE_STEP } from "./code/mentions.ts";
export { runCode } from "./code/run-code.ts";
