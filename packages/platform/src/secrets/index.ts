export { rotateKey } from "./rotate.ts";
export { isSigned, seal, sealJson, sign, unseal, unsealJson } from "./seal.ts";
