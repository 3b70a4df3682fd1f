export { loadCatalog, loadSnapshot } from "./load.ts";
export { openLookup, resolveName } from "./lookups.ts";
export type { NameMatch } from "./match-name.ts";
export { resolveNames } from "./resolve-names.ts";
