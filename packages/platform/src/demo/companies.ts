import type { Companies, Company, Store, Stored } from "@heddle/demo";
import type pg from "pg";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { unseal } from "../secrets/seal.ts";

/** Escapes what Postgres cannot hold in a text, since ids come from requests. */
const storable = (text: string): string => JSON.stringify(text).slice(1, -1);

function postgresStore(client: pg.PoolClient, tenantId: string, onWrite: () => void): Store {
  // A connection takes one query at a time, and a stand-in may ask for several at once.
  let turn: Promise<unknown> = Promise.resolve();
  function query(text: string, values: unknown[]): Promise<Stored[]> {
    const result = turn.then(() => client.query<{ data: string }>(text, values));
    turn = result.catch(() => undefined);
    return result.then(({ rows }) => rows.map(({ data }) => JSON.parse(data) as Stored));
  }
  return {
    get: async (kind, id) =>
      (await query("SELECT data FROM demo_record WHERE kind = $1 AND id = $2", [storable(kind), storable(id)]))[0],
    list: async (kind, last) =>
      (
        await query("SELECT data FROM demo_record WHERE kind = $1 ORDER BY position DESC LIMIT $2", [
          storable(kind),
          last,
        ])
      ).reverse(),
    async put(kind, records) {
      await query(
        `INSERT INTO demo_record (tenant_id, kind, id, data) SELECT $1, $2, * FROM unnest($3::text[], $4::text[])
         ON CONFLICT (tenant_id, kind, id) DO UPDATE SET data = excluded.data`,
        [
          tenantId,
          storable(kind),
          records.map(({ id }) => storable(id)),
          records.map((record) => JSON.stringify(record)),
        ],
      );
      onWrite();
    },
  };
}

/** Works in a tenant's demo company, in one transaction and with nobody else in it. `undefined` if it is off. */
export async function openCompany<Result>(
  platform: Platform,
  tenantId: string,
  work: (company: Company) => Promise<Result>,
): Promise<Result | undefined> {
  let written = false;
  const result = await platform.db.tenantSql(tenantId, async (client) => {
    const { rows } = await client.query<{ id: string; sealed_secret: string }>(
      "SELECT id, sealed_secret FROM demo_company FOR UPDATE",
    );
    const [row] = rows;
    const store = postgresStore(client, tenantId, () => (written = true));
    return row && work({ id: row.id, secret: unseal(platform, tenantId, row.sealed_secret), store });
  });
  if (written) platform.events.publish(tenantId, { topic: "demo", type: "changed" });
  return result;
}

/** The same for people, who are told when the demo is off or cannot do what they asked. */
export async function inCompany<Result extends object>(
  { platform, tenantId }: { platform: Platform; tenantId: string },
  work: (company: Company, demo: typeof import("@heddle/demo")) => Promise<Result>,
): Promise<Result> {
  const demo = await import("@heddle/demo");
  const result = await openCompany(platform, tenantId, (company) => work(company, demo)).catch((error: unknown) => {
    throw error instanceof demo.DemoError ? new OperationError("unprocessable", error.message) : error;
  });
  if (!result) throw new OperationError("conflict", "The demo company is off. Switch it on first.");
  return result;
}

export function companiesOf(platform: Platform): Companies {
  return {
    async open(id, work) {
      const row = await platform.db.systemClient.demoCompany.findUnique({
        where: { id: storable(id) },
        select: { tenantId: true },
      });
      return row ? openCompany(platform, row.tenantId, work) : undefined;
    },
  };
}
