import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { sampleFor } from "@heddle/engine";
import {
  ASSISTANT_SCOPES,
  changesState,
  type Operation,
  operations,
  ROLES,
  type Scope,
  SCOPES,
  scopesOf,
} from "@heddle/platform";
import { inputSchemaOf } from "../../src/rest/parameters.ts";
import { asOwner } from "../database.ts";
import { type Heddle, startHeddle } from "../harness.ts";
import { listen } from "../visitor.ts";
import { type Door, mcpDoor, restDoor } from "./doors.ts";
import { forbidOutsideConnections, furnishedWorkspace } from "./world.ts";

const MARK = "markedvictim";
const outside = forbidOutsideConnections();
let heddle: Heddle;
let victim: Awaited<ReturnType<typeof furnishedWorkspace>>;
let doors: { name: string; open: Door; allows: Scope[] }[];

before(async () => {
  heddle = await startHeddle();
  victim = await furnishedWorkspace(heddle, MARK);
  doors = [
    { name: "REST", open: restDoor(heddle.url), allows: SCOPES },
    { name: "MCP", open: mcpDoor(heddle.url), allows: ASSISTANT_SCOPES },
  ];
});
after(async () => {
  await heddle.stop();
  assert.deepEqual(outside, []);
});

/** An input that no operation has is refused with 400 only after the caller was let in, so nothing changes. */
async function assertGate(who: string, token: string | undefined, held: Scope[]) {
  for (const { name, open, allows } of doors) {
    const seen = await Promise.all(
      operations.map(async (each) => `${each.name} ${(await open(token, each, { probe: 1 })).status}`),
    );
    const status = ({ scope }: Operation) =>
      held.length === 0 ? 401 : held.includes(scope) && allows.includes(scope) ? 400 : 403;
    assert.deepEqual(
      seen,
      operations.map((each) => `${each.name} ${status(each)}`),
      `${who}, through ${name}`,
    );
  }
}

/** A valid input with each id in each place that takes one. */
function inputsNaming(operation: Operation, ids: string[]): object[] {
  const { properties = {}, required = [] } = inputSchemaOf(operation);
  const base = Object.fromEntries(required.map((name) => [name, sampleFor(properties[name] as never)]));
  const places = Object.keys(properties).filter((name) => /^ids?$|Ids?$/.test(name));
  if (places.length === 0) return [base];
  return places.flatMap((name) => ids.map((id) => ({ ...base, [name]: name.endsWith("s") ? [id] : id })));
}

/** Without what moves by itself: timers, deliveries and the record of these exports. */
async function contents() {
  const { exportedAt: _at, audit_entry: _audit, approval_recipient: _sent, ...tables } = await victim.exported();
  return JSON.stringify(tables, (key, value) =>
    /^(last_used_at|told_.*|refresh_at|next_call_at|loose_ends|lease_until)$/.test(key) ? undefined : value,
  )
    .split(/(?<=\})[,\]]/)
    .sort();
}

test("a stranger can call nothing", () => assertGate("a stranger", undefined, []));

test("each role can call exactly what its scopes allow", async () => {
  for (const role of ROLES) await assertGate(role, (await victim.member(role)).token, scopesOf(role));
});

test("an owner's key with one scope can call exactly that scope's operations", async () => {
  for (const scope of SCOPES) {
    await assertGate(scope, (await victim.call("keys.create", { name: scope, scopes: [scope] })).token, [scope]);
  }
});

test("all that a viewer can change is their own keys, membership and approvals", () => {
  const open = operations.filter((each) => changesState(each) && scopesOf("viewer").includes(each.scope));
  assert.deepEqual(open.map(({ name }) => name).sort(), [
    "approvals.decide",
    "keys.create",
    "keys.revoke",
    "members.leave",
  ]);
});

test("operations that say they only read change nothing, and do find the workspace's own data", async () => {
  const before = await contents();
  const showing = new Set<string>();
  for (const operation of operations.filter((each) => !changesState(each) && each.name !== "triggers.get")) {
    const replies = await Promise.all(
      inputsNaming(operation, victim.ids).map((input) => doors[0]!.open(victim.token, operation, input)),
    );
    if (replies.some(({ text }) => text.includes(MARK))) showing.add(operation.name.split(".")[0]!);
  }
  assert.deepEqual(await contents(), before);
  const areas = ["workflows", "runs", "approvals", "conversations", "members", "alerts", "desk", "demo"];
  assert.deepEqual(
    areas.filter((area) => !showing.has(area)),
    [],
  );
});

test("another workspace's owner, knowing every id, reads nothing and changes nothing", async () => {
  const before = await contents();
  let neighbour = await heddle.workspace();
  for (const operation of operations) {
    for (const { name, open } of doors.filter(({ allows }) => allows.includes(operation.scope))) {
      const inputs = inputsNaming(operation, victim.ids);
      for (const [index, { status, text }] of (
        await Promise.all(inputs.map((input) => open(neighbour.token, operation, input)))
      ).entries()) {
        const what = `${operation.name} ${JSON.stringify(inputs[index])} through ${name}: ${status} ${text.slice(0, 200)}`;
        assert.ok(status < 500 && status !== 401 && !text.includes(MARK), what);
        if (/\{(id|\w+Id)\}/.test(operation.path) && victim.ids.includes((inputs[index] as { id: string }).id))
          assert.notEqual(status, 200, what);
      }
    }
    if (operation.scope === "workspace:delete") neighbour = await heddle.workspace();
  }
  assert.deepEqual(await contents(), before);
});

test("live events reach only the workspace, the scope and the conversation that they belong to", async () => {
  const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
  const neighbour = await heddle.workspace();
  const topic = `workflow:${victim.workflowId}`;
  const [own, foreign] = await Promise.all(
    [victim, neighbour].map(({ token }) => listen(heddle.url, `${topic},workflows`, bearer(token))),
  );
  await victim.call("workflows.pause", { id: victim.workflowId });
  const { id } = await neighbour.call("workflows.create");
  assert.equal((await own!.next()).data.id, victim.workflowId);
  assert.equal((await foreign!.next()).data.id, id);
  await Promise.all([own!.close(), foreign!.close()]);

  const narrow = await victim.call("keys.create", { name: "Narrow", scopes: ["catalog:read"] });
  assert.equal((await listen(heddle.url, topic, {})).status, 401);
  assert.equal((await listen(heddle.url, topic, bearer(narrow.token))).status, 403);
  for (const { token } of [neighbour, victim.colleague]) {
    assert.equal((await listen(heddle.url, `conversation:${victim.conversationId}`, bearer(token))).status, 404);
  }
});

test("a file needs its whole signed address, and is never served as a page", async () => {
  const served = await fetch(victim.fileUrl);
  assert.deepEqual([await served.text(), served.headers.get("content-type")], [MARK, "application/octet-stream"]);
  const unsigned = victim.fileUrl.replace(/\/[\w-]+\/page/, "/guess/page");
  assert.equal((await fetch(unsigned, { headers: { authorization: `Bearer ${victim.token}` } })).status, 404);
});

const tenantTables = async (): Promise<string[]> =>
  (
    await asOwner(
      heddle.env.DATABASE_URL,
      `SELECT table_name FROM information_schema.columns JOIN pg_tables ON tablename = table_name WHERE column_name = 'tenant_id'`,
    )
  ).map((row) => row.table_name);

/** Tables that the app's role can touch, or that have a tenant, without exactly the tenant policy. */
const UNPROTECTED = `
  SELECT relname FROM pg_class c WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm')
    AND relname NOT IN ('workspace', 'person')
    AND (has_table_privilege('heddle_app', oid, 'SELECT, INSERT, UPDATE, DELETE')
      OR relkind IN ('r', 'p') AND EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname = 'tenant_id'))
    AND NOT (relrowsecurity AND ARRAY['(tenant_id = current_setting(''heddle.tenant''::text, true))'] =
      ARRAY(SELECT qual FROM pg_policies WHERE tablename = relname AND roles <> '{heddle_system}'))`;

test("every tenant table has its policy, and one without is noticed", async () => {
  const url = heddle.env.DATABASE_URL;
  assert.deepEqual(await asOwner(url, UNPROTECTED), []);
  assert.deepEqual(await asOwner(url, "BEGIN", "CREATE TABLE forgotten (tenant_id text)", UNPROTECTED), [
    { relname: "forgotten" },
  ]);
});

test("a query with no tenant filter sees no other tenant, and the app's role cannot get around that", async () => {
  const { db } = heddle.platform;
  const { tenantId, userId } = await heddle.workspace();
  for (const table of await tenantTables()) {
    const { rows } = await db.tenantSql(tenantId, (client) => client.query(`SELECT tenant_id FROM ${table}`));
    assert.deepEqual(
      rows.filter((row) => row.tenant_id !== tenantId),
      [],
      table,
    );
    assert.equal((await db.pool.query(`SELECT FROM ${table}`)).rowCount, 0, table);
  }
  assert.deepEqual(await db.tenant(tenantId, (tx) => tx.user.findMany({ select: { id: true } })), [{ id: userId }]);
  assert.equal(await db.tenant(tenantId, (tx) => tx.workspace.count()), 1);

  const attempt = (sql: string) => db.tenantSql(tenantId, (client) => client.query(sql));
  await assert.rejects(
    attempt(`INSERT INTO member VALUES ('${victim.tenantId}', '${userId}', 'owner')`),
    /row-level security/,
  );
  for (const sql of [
    "SET ROLE heddle_system",
    "TABLE login_session",
    "DELETE FROM audit_entry",
    "ALTER TABLE run DISABLE ROW LEVEL SECURITY",
  ]) {
    await assert.rejects(attempt(sql), { code: "42501" }, sql);
  }
});

test("an export holds the whole workspace and no credential; deleting it leaves no row", async () => {
  const exported = await victim.exported();
  assert.deepEqual((await tenantTables()).filter((table) => !exported[table]).sort(), [
    "oauth_access_token",
    "oauth_refresh_token",
  ]);
  assert.ok(exported.code!.some(({ source }) => String(source).includes(MARK)));
  assert.equal(Buffer.from(String(exported.file_content![0]!.base64), "base64").toString(), MARK);
  assert.doesNotMatch(JSON.stringify(exported), /"(token|token_hash|secrets|sealed_secret|api_key|inbound_token)":"/);
  const asEditor = { headers: { authorization: `Bearer ${victim.colleague.token}` } };
  assert.equal((await fetch(`${heddle.url}/api/workspace/export`, asEditor)).status, 403);

  await assert.rejects(victim.call("workspace.delete", { name: "Another name" }), { code: "invalid_input" });
  await victim.call("workspace.delete", { name: MARK });
  for (const table of await tenantTables()) {
    const left = await heddle.platform.db.systemPool.query(`SELECT FROM ${table} WHERE tenant_id = $1`, [
      victim.tenantId,
    ]);
    assert.equal(left.rowCount, 0, table);
  }
  assert.equal((await fetch(victim.fileUrl)).status, 404);
  await assert.rejects(victim.call("workspace.get"), { code: "unauthenticated" });
});
