import { mail } from "./mail/system.ts";
import { slack } from "./slack/system.ts";
import type { Company } from "./store.ts";
import type { DemoConnection, DemoEvent, DemoSystem } from "./system.ts";

export const systems: DemoSystem[] = [slack, mail];

export const events: DemoEvent[] = systems.flatMap((system) => system.events ?? []);

export async function seedCompany(company: Company): Promise<void> {
  for (const system of systems) await system.seed?.(company);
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
