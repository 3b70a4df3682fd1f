import { printWorkflow } from "@heddle/language";
import type pg from "pg";
import { storageKey } from "../files/files.ts";
import { storageOf } from "../files/storage.ts";
import type { Platform } from "../kernel/platform.ts";
import { SEALED_COLUMNS } from "../secrets/rotate.ts";
import { readTree } from "../workflows/stored-tree.ts";

const ROWS_AT_A_TIME = 50;
/** A multiple of three, so that the parts' base64 joins up. */
const FILE_PART_BYTES = 3 * 1024 * 1024;

const CREDENTIAL_TABLES = new Set(["oauth_access_token", "oauth_refresh_token"]);
const CREDENTIAL_COLUMN = /(^|_)(token|secret|password)(_hash)?$|^inbound_hash$/;
/** A run's own secrets are sealed entries of its journal. */
const KEPT_ROWS: Record<string, string> = { journal_entry: "scope <> 'secrets/'" };

type Write = (text: string) => Promise<void>;

/**
 * Writes one JSON document: every row of every table that has a tenant, as of one moment, with each
 * workflow's code and the stored files. A new table is included by itself. Credentials never are.
 */
export function exportWorkspace(platform: Platform, tenantId: string, write: Write): Promise<void> {
  return platform.db.tenantSnapshot(tenantId, async (client) => {
    await write(`{"format":1,"exportedAt":"${new Date().toISOString()}"`);
    for (const [table, columns] of await exportedColumns(client)) {
      const query = `SELECT to_json(kept)::text AS json FROM (SELECT ${columns} FROM "${table}" WHERE ${KEPT_ROWS[table] ?? "true"}) AS kept`;
      await writeList<{ json: string }>(client, write, table, query, (row) => write(row.json));
    }
    await writeList<{ id: string; draft: string }>(
      client,
      write,
      "code",
      "SELECT id, draft FROM workflow",
      ({ id, draft }) => write(JSON.stringify({ workflowId: id, source: printWorkflow(readTree(draft)) })),
    );
    await writeList<{ id: string; size: number }>(
      client,
      write,
      "file_content",
      "SELECT id, size FROM stored_file",
      (file) => writeFile(platform, { ...file, tenantId }, write),
    );
    await write("}\n");
  });
}

async function exportedColumns(client: pg.PoolClient): Promise<[table: string, columns: string][]> {
  const { rows } = await client.query<{ name: string; columns: string[] }>(
    `SELECT table_name AS name, array_agg(column_name::text ORDER BY ordinal_position) AS columns
     FROM information_schema.columns WHERE table_schema = 'public' GROUP BY table_name
     HAVING bool_or(column_name = 'tenant_id') OR table_name IN ('workspace', 'person') ORDER BY table_name`,
  );
  return rows
    .filter(({ name }) => !CREDENTIAL_TABLES.has(name))
    .map(({ name, columns }) => {
      const kept = columns.filter(
        (column) => !CREDENTIAL_COLUMN.test(column) && !SEALED_COLUMNS[name]?.includes(column),
      );
      return [name, kept.map((column) => `"${column}"`).join(", ")];
    });
}

async function writeList<Row extends pg.QueryResultRow>(
  client: pg.PoolClient,
  write: Write,
  name: string,
  query: string,
  writeRow: (row: Row) => Promise<void>,
): Promise<void> {
  await write(`,\n"${name}":[`);
  await client.query(`DECLARE exported NO SCROLL CURSOR FOR ${query}`);
  let separator = "\n";
  let rows: Row[];
  do {
    ({ rows } = await client.query<Row>(`FETCH ${ROWS_AT_A_TIME} FROM exported`));
    for (const row of rows) {
      await write(separator);
      await writeRow(row);
      separator = ",\n";
    }
  } while (rows.length === ROWS_AT_A_TIME);
  await client.query("CLOSE exported");
  await write("]");
}

async function writeFile(
  platform: Platform,
  file: { id: string; tenantId: string; size: number },
  write: Write,
): Promise<void> {
  await write(`{"id":"${file.id}","base64":"`);
  for (let start = 0; start < file.size; start += FILE_PART_BYTES) {
    const part = await storageOf(platform).get(storageKey(file), start, Math.min(file.size, start + FILE_PART_BYTES));
    await write(Buffer.from(await new Response(part).arrayBuffer()).toString("base64"));
  }
  await write('"}');
}
