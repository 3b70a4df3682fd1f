import type { Catalog, CatalogApp } from "@heddle/language";
import { PLATFORM_LOOKUPS } from "./core/flow.ts";
import type { Connector } from "./kit/connector.ts";
import { toCatalogApp } from "./kit/to-catalog.ts";
import { connectors } from "./registry.ts";

let builtins: Catalog | undefined;

export function findConnector(name: string): Connector | undefined {
  return connectors.find((connector) => connector.name === name);
}

function builtinApp(connector: Connector): CatalogApp {
  const app = toCatalogApp(connector);
  return {
    ...app,
    lookups: [...app.lookups, ...PLATFORM_LOOKUPS.filter(({ name }) => name.startsWith(`${app.name}.`))],
  };
}

/** What every tenant has before it connects anything. */
export function builtinCatalog(): Catalog {
  builtins ??= { apps: connectors.filter((connector) => connector.connection !== "source").map(builtinApp) };
  return builtins;
}
