import pg from "pg";
import { perPlatform, type Platform } from "../kernel/platform.ts";

const CONNECTIONS = 8;
/** Each statement is planned once, perhaps while its table is still empty, so the plan must not depend on size. */
const PLANNING = [
  "plan_cache_mode=force_generic_plan",
  "enable_seqscan=off",
  "enable_bitmapscan=off",
  "enable_hashjoin=off",
  "enable_mergejoin=off",
  "jit=off",
  "TimeZone=UTC",
];

/** The engine's own connections. They serve every tenant at once, by ids that never come from a caller unchecked. */
const enginePool = perPlatform(({ db, log }) =>
  new pg.Pool({
    connectionString: db.systemPool.options.connectionString,
    max: CONNECTIONS,
    idleTimeoutMillis: 60_000,
    connectionTimeoutMillis: 30_000,
    allowExitOnIdle: true,
    options: PLANNING.map((setting) => `-c ${setting}`).join(" "),
  })
    .on("error", (error) => log.warn({ err: error }, "An idle database connection was lost"))
    .on("connect", (client) => client.on("error", () => {})),
);

export function closeEnginePool(platform: Platform): Promise<void> {
  return enginePool(platform).end();
}

/** A prepared statement that is its own transaction, and so one round trip. */
export function statement<Row extends pg.QueryResultRow = never>(
  name: string,
  text: string,
): (platform: Platform, ...values: unknown[]) => Promise<Row[]> {
  return async (platform, ...values) => (await enginePool(platform).query<Row>({ name, text, values })).rows;
}

/** Whether Postgres refused the statement itself, as opposed to being away or busy. */
export function isRefusal(error: unknown): error is pg.DatabaseError {
  return error instanceof pg.DatabaseError && !/^(08|40|53|57|25006)/.test(error.code ?? "");
}

/** Rows as the column arrays that `unnest` takes. */
export function columns(rows: unknown[][], width: number): unknown[][] {
  return Array.from({ length: width }, (_, column) => rows.map((row) => row[column]));
}
