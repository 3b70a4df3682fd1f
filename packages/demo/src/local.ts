import { memoryCompany } from "./memory.ts";
import { startDemoServers } from "./server.ts";
import type { Company } from "./store.ts";
import type { DemoConnection } from "./system.ts";
import { connectionsOf, seedCompany } from "./systems.ts";

export type LocalDemo = {
  company: Company;
  connections: DemoConnection[];
  /** The `host:port` pairs to open in the outbound guard. */
  hosts: string[];
  close(): Promise<void>;
};

/** A seeded company in memory, with its own servers: the demo without a database. */
export async function startLocalDemo(): Promise<LocalDemo> {
  const { company, companies } = memoryCompany();
  await seedCompany(company);
  const { httpPort, smtpPort, close } = await startDemoServers(companies);
  return {
    company,
    connections: connectionsOf(company, `http://127.0.0.1:${httpPort}`, { host: "127.0.0.1", port: smtpPort }),
    hosts: [`127.0.0.1:${httpPort}`, `127.0.0.1:${smtpPort}`],
    close,
  };
}
