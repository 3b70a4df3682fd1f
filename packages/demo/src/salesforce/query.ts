import type { Company } from "../store.ts";
import { field as plainField, type Field, type SObject } from "./objects.ts";
import { fieldNamed, objectNamed, objects, Refusal, rows, type Row, type Value } from "./org.ts";
import { comparisonTest, keyOf } from "./soql-comparison.ts";
import { parseQuery, type Condition } from "./soql-parser.ts";

type Column = { field: Field; read(row: Row): Value; parent?: { name: string; of(row: Row): Row | undefined } };

/** Resolves paths such as `Amount` or `Account.Name`, reading each related object's records once. */
function columnReader(company: Company, object: SObject): (path: string) => Promise<Column> {
  const related = new Map<string, Map<string, Row>>();
  return async (path) => {
    const [first = "", second] = path.split(".");
    if (second === undefined) {
      const field = fieldNamed(object, first);
      return { field, read: (row) => row.values[field.name] ?? null };
    }
    const link = object.fields.find(({ relationshipName }) => relationshipName?.toLowerCase() === first.toLowerCase());
    if (!link) throw new Refusal("INVALID_FIELD", `Didn't understand relationship '${first}' in field path.`);
    const [target = "", another] = link.referenceTo;
    const field = another ? plainField(second) : fieldNamed(await objectNamed(company, target), second);
    for (const name of link.referenceTo.filter((one) => !related.has(one))) {
      related.set(name, new Map((await rows(company, name).list()).map((row) => [row.id, row])));
    }
    const of = (row: Row): Row | undefined =>
      link.referenceTo.map((name) => related.get(name)?.get(String(row.values[link.name]))).find(Boolean);
    return {
      field,
      read: (row) => of(row)?.values[field.name] ?? null,
      parent: { name: link.relationshipName ?? first, of },
    };
  };
}

async function inTurn<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

async function compile(
  condition: Condition,
  columnAt: (path: string) => Promise<Column>,
): Promise<(row: Row) => boolean> {
  if ("path" in condition) {
    const { field, read } = await columnAt(condition.path);
    const test = comparisonTest(field, condition);
    return (row) => test(keyOf(field, read(row)));
  }
  const inner = "not" in condition ? [condition.not] : "all" in condition ? condition.all : condition.any;
  const tests = await inTurn(inner, (one) => compile(one, columnAt));
  return "any" in condition
    ? (row) => tests.some((test) => test(row))
    : (row) => tests.every((test) => test(row)) !== "not" in condition;
}

function attributes(type: string, id: string): object {
  return { type, url: `/services/data/v68.0/sobjects/${type}/${id}` };
}

/** Gives the way to write a record with these fields, as the API does. */
export async function wireWriter(company: Company, object: SObject, paths: string[]): Promise<(row: Row) => object> {
  const columns = await inTurn(paths, columnReader(company, object));
  return (row) => {
    const record: Record<string, unknown> = { attributes: attributes(object.id, row.id) };
    for (const { field, read, parent } of columns) {
      const linked = parent?.of(row);
      if (!parent) record[field.name] = read(row);
      else
        record[parent.name] = linked
          ? {
              attributes: attributes(parent.name, linked.id),
              ...(record[parent.name] as object),
              [field.name]: read(row),
            }
          : null;
    }
    return record;
  };
}

export async function runQuery(company: Company, text: string): Promise<{ found: Row[]; toWire(row: Row): object }> {
  const query = parseQuery(text);
  const object = await objects(company).get(query.from);
  if (!object) throw new Refusal("INVALID_TYPE", `sObject type '${query.from}' is not supported.`);
  const columnAt = columnReader(company, object);
  const test = await compile(query.where, columnAt);
  const found = (await rows(company, object.id).list()).filter(test);

  // Sorting is stable, so the last key is applied first.
  for (const { path, descending, nullsLast } of query.order.toReversed()) {
    const { field, read } = await columnAt(path);
    if (!field.sortable) throw new Refusal("INVALID_FIELD", `field '${field.name}' can not be sorted in a query call`);
    const keys = new Map(found.map((row) => [row, keyOf(field, read(row))]));
    found.sort((first, second) => {
      const [a = null, b = null] = [keys.get(first), keys.get(second)];
      if (a === b) return 0;
      if (a === null || b === null) return (a === null) === nullsLast ? 1 : -1;
      return a < b === descending ? 1 : -1;
    });
  }
  return { found: found.slice(0, query.limit), toWire: await wireWriter(company, object, query.select) };
}
