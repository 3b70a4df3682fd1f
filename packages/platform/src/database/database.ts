import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Logger } from "pino";
import { type Prisma, PrismaClient } from "../generated/client.ts";
import type { DatabaseLogins } from "./roles.ts";

export type Transaction = Prisma.TransactionClient;

export type Database = {
  /** A transaction that sees one tenant's rows only. Do not open another inside it, or call outside services. */
  tenant<Result>(tenantId: string, work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** The same in plain SQL, for hot paths. */
  tenantSql<Result>(tenantId: string, work: (client: pg.PoolClient) => Promise<Result>): Promise<Result>;
  /** The same, read-only, and seeing the database as of one moment. */
  tenantSnapshot: Database["tenantSql"];
  /** A transaction across tenants: for sweeps, and for finding whose a token is. */
  system<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  systemClient: PrismaClient;
  /** Sees no rows until a transaction sets `heddle.tenant`. */
  pool: pg.Pool;
  systemPool: pg.Pool;
  close(): Promise<void>;
};

const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 60_000 };

export function openDatabase(logins: DatabaseLogins, poolSize: number, log: Logger): Database {
  let closing = false;
  const openPool = (connectionString: string, max: number): pg.Pool =>
    new pg.Pool({ connectionString, max, idleTimeoutMillis: 60_000, options: "-c TimeZone=UTC" })
      // The error carries its whole client, so only its message is logged.
      .on("error", (error) => closing || log.warn({ reason: error.message }, "An idle database connection was lost"))
      // A connection lost between two queries fails the next one; unheard, it would end the process.
      .on("connect", (client) => client.on("error", () => {}));
  const openClient = (source: pg.Pool): PrismaClient =>
    new PrismaClient({ adapter: new PrismaPg(source), transactionOptions: TRANSACTION_LIMITS });

  const pool = openPool(logins.app, poolSize);
  const systemPool = openPool(logins.system, Math.ceil(poolSize / 2));
  const appClient = openClient(pool);
  const systemClient = openClient(systemPool);

  return {
    pool,
    systemPool,
    systemClient,
    tenant: (tenantId, work) =>
      appClient.$transaction(async (tx) => {
        await tx.$executeRaw`SELECT set_config('heddle.tenant', ${tenantId}, true)`;
        return work(tx);
      }),
    tenantSql: (tenantId, work) => inTransaction(pool, "BEGIN", tenantId, work),
    tenantSnapshot: (tenantId, work) =>
      inTransaction(pool, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", tenantId, work),
    system: (work) => systemClient.$transaction(work),
    async close() {
      closing = true;
      await Promise.all([appClient.$disconnect(), systemClient.$disconnect()]);
      await Promise.all([pool.end(), systemPool.end()]);
    },
  };
}

async function inTransaction<Result>(
  pool: pg.Pool,
  begin: string,
  tenantId: string,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  try {
    await client.query(`${begin}; SET LOCAL heddle.tenant = ${client.escapeLiteral(tenantId)}`);
    const result = await work(client);
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    await client.query("ROLLBACK").then(() => client.release(), client.release);
    throw error;
  }
}
