export type { ServerRole } from "./app.ts";
export { type RunningServer, startServer } from "./server.ts";
