export { triggerInfo } from "./addresses.ts";
export { syncTrigger } from "./sync.ts";
