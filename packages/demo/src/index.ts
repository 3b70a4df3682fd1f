export { startLocalDemo, type LocalDemo } from "./local.ts";
export { readMailbox, type Mail } from "./mail/mailbox.ts";
export { COMPANY_NAME } from "./people.ts";
export { startDemoServers, type DemoServers } from "./server.ts";
export { pressButton, sayInSlack } from "./slack/events.ts";
export { readSlack } from "./slack/view.ts";
export type { Companies, Company, Store, Stored } from "./store.ts";
export { arrivals, DemoError, type Delivery, type Fired } from "./system.ts";
export { connectionsOf, events, seedCompany, systems } from "./systems.ts";
