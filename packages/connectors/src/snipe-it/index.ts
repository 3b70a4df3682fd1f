import { z } from "zod";
import { defineConnector, expectReply, type JsonApi } from "../kit/index.ts";
import { categoryLookup } from "./assets.ts";
import { checkOut } from "./check-out.ts";
import { createSnipeItClient, SERVICE, snipeItConfig, wireText } from "./client.ts";
import { createUser } from "./create-user.ts";
import { findAvailableAsset } from "./find-available-asset.ts";

export const snipeIt = defineConnector({
  name: "snipeIt",
  title: "Snipe-IT",
  description: "Find laptops and other assets in stock, and check them out to people.",
  connection: "required",
  config: snipeItConfig,
  // Snipe-IT allows 120 requests a minute, and a step makes up to three.
  rateLimit: { calls: 40, perMs: 60_000 },
  client: createSnipeItClient,
  test: async (client: JsonApi, signal) =>
    `Signed in as ${expectReply(SERVICE, z.object({ name: wireText }), await client.get("/users/me", { signal })).name}`,
  steps: [findAvailableAsset, checkOut, createUser],
  lookups: [categoryLookup],
});
