import { discord } from "./discord/system.ts";
import { gong } from "./gong/system.ts";
import { mail } from "./mail/system.ts";
import { gemini, veo } from "./media/google.ts";
import { openai } from "./media/openai.ts";
import { microsoft365 } from "./microsoft365/system.ts";
import { model } from "./model/system.ts";
import { news } from "./news/system.ts";
import { okta } from "./okta/system.ts";
import { salesforce } from "./salesforce/system.ts";
import { slack } from "./slack/system.ts";
import { snipeIt } from "./snipe-it/system.ts";
import type { Company } from "./store.ts";
import type { DemoConnection, DemoEvent, DemoSystem } from "./system.ts";
import { weather } from "./weather/system.ts";

export const systems: DemoSystem[] = [
  slack,
  mail,
  salesforce,
  gong,
  okta,
  microsoft365,
  snipeIt,
  discord,
  weather,
  news,
  model,
  openai,
  veo,
  gemini,
];

export const events: DemoEvent[] = systems.flatMap((system) => system.events ?? []);

/** Fills each system that has not been filled yet. */
export async function seedCompany(company: Company): Promise<void> {
  const seeded = new Set((await company.store.list("seeded")).map(({ id }) => id));
  const empty = systems.filter(({ name }) => !seeded.has(name));
  for (const system of empty) await system.seed?.(company);
  await company.store.put(
    "seeded",
    empty.map(({ name }) => ({ id: name })),
  );
}

/** The connections that reach this company through the given addresses of the servers. */
export function connectionsOf(
  company: Company,
  origin: string,
  smtp: { host: string; port: number },
): DemoConnection[] {
  return systems.flatMap((system) =>
    system.connections(company, { base: `${origin}/${company.id}/${system.name}`, smtp }),
  );
}
