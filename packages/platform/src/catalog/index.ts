export { loadCatalog, loadSnapshot } from "./load.ts";
export { resolveNames } from "./resolve-names.ts";
