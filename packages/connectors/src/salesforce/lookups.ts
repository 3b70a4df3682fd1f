import type { JsonObject, LookupOption } from "@heddle/language";
import { defineLookup, type LookupDefinition } from "../kit/index.ts";
import type { SalesforceClient } from "./client.ts";
import { withObject } from "./describe.ts";
import { runQuery } from "./records.ts";
import { anyOfCondition, toConditions } from "./soql.ts";

/** The objects whose records can be named in a workflow, each with the field that tells two of one name apart. */
const NAMEABLE: Record<string, string> = { User: "Email", Account: "Website", Campaign: "Status" };

/** The lookup for a field that points to these objects. An owner that may be a queue is still named as a user. */
export function lookupFor(referenceTo: string[]): string | undefined {
  const target = referenceTo.includes("User") ? "User" : referenceTo.length === 1 ? referenceTo[0] : undefined;
  return target && Object.hasOwn(NAMEABLE, target) ? `salesforce.${target.toLowerCase()}` : undefined;
}

function recordLookup([name, detail]: [string, string]): LookupDefinition<SalesforceClient> {
  function find(salesforce: SalesforceClient, filters: JsonObject[], signal: AbortSignal): Promise<LookupOption[]> {
    return withObject(salesforce, name, signal, async (object) => {
      const columns = ["Id", "Name", detail].filter((column) => object.fields.has(column));
      const where = [
        anyOfCondition(object, filters),
        ...toConditions(object, name === "User" ? { IsActive: true } : {}),
      ];
      const query = `SELECT ${columns.join(",")} FROM ${name} WHERE ${where.join(" AND ")} ORDER BY Name LIMIT 100`;
      return (await runQuery(salesforce, query, signal)).map((row) => ({
        id: String(row.Id),
        name: String(row.Name),
        detail: row[detail] ? String(row[detail]) : undefined,
      }));
    });
  }

  return defineLookup({
    name: name.toLowerCase(),
    title: `Salesforce ${name.toLowerCase()}`,
    async search(salesforce, query, signal) {
      const text = query.trim();
      if (!text) return find(salesforce, [{}], signal);
      const close = await find(
        salesforce,
        [{ Name: { contains: text } }, ...(name === "User" ? [{ Email: text }] : [])],
        signal,
      );
      const words = text.split(/\s+/).slice(0, 5);
      return close.length > 0
        ? close
        : find(
            salesforce,
            words.map((word) => ({ Name: { contains: word } })),
            signal,
          );
    },
    byId: async (salesforce, id, signal) => (await find(salesforce, [{ Id: id }], signal))[0] ?? null,
  });
}

export const lookups = Object.entries(NAMEABLE).map(recordLookup);
