export type { RelayRequest, Reply, Responder } from "./exchange.ts";
export { folderResponder } from "./folder.ts";
export { recording, replaying } from "./recording.ts";
export { type Relay, startRelay } from "./server.ts";
