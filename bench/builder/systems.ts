import type { RequestListener } from "node:http";

const WORDS = (
  "account renewal contract partner region discount product support risk billing shipping campaign forecast " +
  "territory quota invoice order customer channel message"
).split(" ");
const KINDS = "date owner score status amount notes type count source stage".split(" ");
const VERBS = { get: "Get", put: "Update", post: "Create", delete: "Delete" };

const pick = (words: string[], at: number): string => words[Math.floor(at) % words.length]!;
const capital = (word: string): string => word[0]!.toUpperCase() + word.slice(1);

function field(name: string, label: string, type: string, options: string[] = []): object {
  const picklistValues = options.map((value) => ({ value, active: true }));
  const writable = name !== "Id";
  return {
    name,
    label,
    type,
    picklistValues,
    restrictedPicklist: true,
    length: 255,
    nillable: !["Id", "Name", "StageName"].includes(name),
    createable: writable,
    updateable: writable,
    filterable: true,
    sortable: true,
  };
}

/** Just enough of Salesforce to be connected and described. Its custom fields share words with ordinary requests. */
export function salesforceWithCustomFields(count: number): RequestListener {
  const custom = Array.from({ length: count }, (_, at) => {
    const words = [pick(WORDS, at), pick(WORDS, at / 200 + at + 1), pick(KINDS, at / 20)].map(capital);
    const type = pick(["string", "currency", "date", "picklist", "boolean"], at / 3);
    return field(
      `${words.join("_")}__c`,
      words.join(" "),
      type,
      type === "picklist" ? WORDS.slice(0, 8).map(capital) : [],
    );
  });
  const fields = [
    field("Id", "Opportunity ID", "id"),
    field("Name", "Name", "string"),
    field("StageName", "Stage", "picklist", ["Prospecting", "Negotiation", "Closed Won", "Closed Lost"]),
    field("Amount", "Amount", "currency"),
    ...["CreatedDate", "LastModifiedDate", "SystemModstamp"].map((name) => field(name, name, "datetime")),
    ...custom,
  ];
  return ({ url = "", headers }, response) => {
    const token = {
      access_token: "bench-token",
      token_type: "Bearer",
      instance_url: `http://${headers.host}`,
      id: "005000000000001AAA",
    };
    const body = url.endsWith("/token")
      ? token
      : url.endsWith("/describe")
        ? { name: "Opportunity", label: "Opportunity", createable: true, updateable: true, fields }
        : { sobjects: [{ name: "Opportunity", queryable: true }], records: [], done: true, totalSize: 0 };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
  };
}

/** An API whose operations compete in search with the ones that the request needs. */
export function openApiDocument(source: number, operations: number, server: string): string {
  const paths = Array.from({ length: operations / 4 }, (_, at) => {
    const thing = `${pick(WORDS, at + source)} ${pick(KINDS, at / 20)}`;
    const properties = Object.fromEntries(
      WORDS.slice(0, 12).map((word) => [word, { type: "string", description: `The ${word} of the ${thing}.` }]),
    );
    const content = { "application/json": { schema: { type: "object", properties } } };
    const methods = Object.entries(VERBS).map(([method, verb]) => [
      method,
      {
        operationId: `${verb} ${thing}`,
        summary: `${verb} a ${thing}`,
        description: `${verb} a ${thing} in the service, and return it with all of its details.`,
        ...(["put", "post"].includes(method) && { requestBody: { content } }),
        responses: { 200: { description: "Done", content } },
      },
    ]);
    return [`/${thing.replace(" ", "/")}`, Object.fromEntries(methods)];
  });
  return JSON.stringify({
    openapi: "3.0.3",
    info: { title: `Service ${source}`, version: "1" },
    servers: [{ url: server }],
    paths: Object.fromEntries(paths),
  });
}
