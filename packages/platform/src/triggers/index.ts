export type { FormFields } from "./form-fields.ts";
export { receiveInbound } from "./inbound.ts";
export { pollNow, tickTrigger } from "./tick.ts";
export type { TriggerRef } from "./timer.ts";
export { receiveWebhook } from "./webhook.ts";
