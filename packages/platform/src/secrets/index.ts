export { rotateKey } from "./rotate.ts";
export { seal, unseal } from "./seal.ts";
