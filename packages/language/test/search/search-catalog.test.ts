import assert from "node:assert/strict";
import { test } from "node:test";
import type { Catalog } from "../../src/index.ts";
import { searchCatalog } from "../../src/search/search-catalog.ts";

const VERBS = ["Create", "List", "Update", "Delete"];
const APPS = {
  drive: ["file", "folder"],
  tracker: ["issue", "comment"],
  GitHub: ["issue", "repository"],
  billing: ["invoice", "customer"],
};

const catalog: Catalog = {
  apps: Object.entries(APPS).map(([name, things]) => ({
    name,
    title: name,
    description: "",
    connector: "openapi",
    needsConnection: false,
    lookups: [],
    triggers: things.map((thing) => ({
      name: `${name}.${thing}Added`,
      title: `New ${thing}`,
      description: "",
      delivery: "poll" as const,
      input: {},
      output: {},
    })),
    steps: things.flatMap((thing) =>
      VERBS.map((verb) => ({
        name: `${name}.${verb.toLowerCase()}_${thing}`,
        title: `${verb} ${thing}`,
        description: "",
        effect: "write" as const,
        input: {},
        output: {},
      })),
    ),
  })),
};

const found = (query: string, options = {}) =>
  searchCatalog(catalog, query, { kind: "step", limit: 1, ...options }).map(({ entry }) => entry.name);

test("finds by synonym, plural, half a word and a misspelling", () => {
  assert.deepEqual(found("remove directories"), ["drive.delete_folder"]);
  assert.deepEqual(found("fetch github repos"), ["GitHub.list_repository"]);
  assert.deepEqual(found("update inv"), ["billing.update_invoice"]);
  assert.deepEqual(found("delete custoner record"), ["billing.delete_customer"]);
});

test("each clause of a request gets its best match near the top", () => {
  const top = found("List the GitHub issues, then update each GitHub issue and create an invoice", { limit: 3 });
  assert.deepEqual(top.sort(), ["GitHub.list_issue", "GitHub.update_issue", "billing.create_invoice"]);
});

test("in an edit, steps like those of the open workflow come first", () => {
  assert.deepEqual(found("also delete the issue", { near: ["tracker.create_comment"] }), ["tracker.delete_issue"]);
});

test("filters by kind, lists for an empty query, and finds nothing for nonsense", () => {
  assert.deepEqual(found("invoice", { kind: "trigger" }), ["billing.invoiceAdded"]);
  assert.equal(found(" ", { limit: 5 }).length, 5);
  for (const query of ["zzzzqq", "((*", "__proto__ constructor"]) assert.deepEqual(found(query), []);
});

test("“open” is a state before a plural or after “each”, and otherwise an act", () => {
  assert.deepEqual(found("open invoices"), ["billing.list_invoice"]);
  assert.deepEqual(found("for each open invoice"), ["billing.list_invoice"]);
  assert.deepEqual(found("open an invoice"), ["billing.create_invoice"]);
});
