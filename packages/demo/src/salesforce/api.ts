import { Hono, type Context } from "hono";
import { hasAccessToken, oauthRoutes } from "../oauth.ts";
import { collection } from "../store.ts";
import { arrive, pageOf, randomId, type Env } from "../system.ts";
import type { SObject } from "./objects.ts";
import {
  fieldNamed,
  findRow,
  INTEGRATION_USER,
  notFound,
  objectNamed,
  objects,
  recordId,
  Refusal,
  rows,
  save,
  type Row,
} from "./org.ts";
import { runQuery, wireWriter } from "./query.ts";
import { keyOf } from "./soql-comparison.ts";
import { readValues } from "./validation.ts";

const DATA = "/services/data/v68.0";
const STATUS: Record<string, 401 | 404> = { INVALID_SESSION_ID: 401, NOT_FOUND: 404 };

function summary({ id, label, keyPrefix }: SObject): object {
  const writable = id !== "User";
  return {
    name: id,
    label,
    keyPrefix,
    custom: id.endsWith("__c"),
    customSetting: false,
    queryable: true,
    createable: writable,
    updateable: writable,
  };
}

async function answerQuery(c: Context<Env>, query: { id: string; text: string }, start: number): Promise<Response> {
  const { company } = c.env;
  const asked = Number(/batchSize=(\d+)/.exec(c.req.header("sforce-query-options") ?? "")?.[1] ?? 2000);
  const { found, toWire } = await runQuery(company, query.text);
  const { page, next } = pageOf(found, start, Math.min(2000, Math.max(200, asked)));
  if (next) await collection(company, "salesforce.query").put(query);
  const nextRecordsUrl = next && `${DATA}/query/${query.id}-${next}`;
  return c.json({ totalSize: found.length, done: !next, nextRecordsUrl, records: page.map(toWire) });
}

async function write(c: Context<Env>, object: SObject, row: Row | undefined, body: object): Promise<Row> {
  const { company } = c.env;
  const values = await readValues(company, object, body, !row);
  // The org's active assignment rule runs unless the request turns it off, and overrules any other owner.
  const assigns = c.req.header("sforce-auto-assign")?.toUpperCase() !== "FALSE";
  if (assigns && object.assignTo) values.OwnerId = object.assignTo;
  const saved = await save(company, object, row, values, { by: INTEGRATION_USER });
  const name = saved.values.Name ?? saved.values.Subject ?? saved.id;
  const lines = Object.entries(values).map(([field, value]) => `${field}: ${value ?? "(empty)"}`);
  await arrive(company, "salesforce", `${row ? "Updated" : "Created"} ${object.label} "${name}"`, lines.join("\n"));
  return saved;
}

const data = new Hono<Env>()
  .use(async (c, next) => {
    if (!hasAccessToken(c, "salesforce")) throw new Refusal("INVALID_SESSION_ID", "Session expired or invalid");
    await next();
  })
  .get("/sobjects", async (c) => c.json({ sobjects: (await objects(c.env.company).list()).map(summary) }))
  .get("/sobjects/:type/describe", async (c) => {
    const object = await objectNamed(c.env.company, c.req.param("type"));
    return c.json({ ...summary(object), fields: object.fields });
  })
  .get("/query", (c) => answerQuery(c, { id: randomId("01g", 15), text: c.req.query("q") ?? "" }, 0))
  .get("/query/:locator", async (c) => {
    const [id = "", start] = c.req.param("locator").split("-");
    const query = await collection<{ id: string; text: string }>(c.env.company, "salesforce.query").get(id);
    if (!query) throw new Refusal("INVALID_QUERY_LOCATOR", "invalid query locator");
    return answerQuery(c, query, Number(start));
  })
  .post("/composite/sobjects/:type", async (c) => {
    const object = await objectNamed(c.env.company, c.req.param("type"));
    const { ids, fields } = await c.req.json<{ ids: string[]; fields: string[] }>();
    if (ids.length > 2000)
      throw new Refusal(
        "EXCEEDED_ID_LIMIT",
        "record limit reached. cannot submit more than 2000 records into this call",
      );
    const toWire = await wireWriter(c.env.company, object, fields);
    const found = await Promise.all(ids.map((id) => findRow(c.env.company, object.id, id)));
    return c.json(found.map((row) => (row ? toWire(row) : null)));
  })
  .post("/sobjects/:type", async (c) => {
    const { id } = await write(c, await objectNamed(c.env.company, c.req.param("type")), undefined, await c.req.json());
    return c.json({ id, success: true, errors: [] }, 201);
  })
  .patch("/sobjects/:type/:id", async (c) => {
    const object = await objectNamed(c.env.company, c.req.param("type"));
    const row = await findRow(c.env.company, object.id, c.req.param("id"));
    if (!row) throw notFound();
    await write(c, object, row, await c.req.json());
    return c.body(null, 204);
  })
  .patch("/sobjects/:type/:field/:value", async (c) => {
    const { company } = c.env;
    const { type, field: name, value } = c.req.param();
    const object = await objectNamed(company, type);
    const field = fieldNamed(object, name);
    const body = await c.req.json<object>();
    if (!field.idLookup)
      throw new Refusal("NOT_FOUND", `Provided external ID field does not exist or is not accessible: ${name}`);
    if (name in body)
      throw new Refusal("INVALID_FIELD", `The ${name} field should not be specified in the sobject data.`);
    const matches = (await rows(company, type).list()).filter(
      (row) => keyOf(field, row.values[field.name]) === keyOf(field, value),
    );
    if (matches.length > 1)
      return c.json(
        matches.map(({ id }) => `${DATA}/sobjects/${type}/${id}`),
        300,
      );
    const [row] = matches;
    const { id } = await write(c, object, row, row ? body : { ...body, [name]: value });
    return c.json({ id, success: true, errors: [], created: !row }, row ? 200 : 201);
  });

// Salesforce's token reply has no `expires_in`: a client learns of the end from a 401.
const tokens = oauthRoutes("salesforce", (base) => ({
  instance_url: base,
  id: `${base}/id/${recordId("00D", 1)}/${INTEGRATION_USER}`,
}));

export const salesforceRoutes = new Hono<Env>()
  .route("/services/oauth2/token", tokens)
  .route(DATA, data)
  .onError((error, c) => {
    if (!(error instanceof Refusal)) return c.json([{ errorCode: "UNKNOWN_EXCEPTION", message: error.message }], 500);
    return c.json([{ errorCode: error.errorCode, message: error.message, fields: [] }], STATUS[error.errorCode] ?? 400);
  });
