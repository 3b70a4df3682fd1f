import { z } from "zod";
import { defineConnector } from "../kit/index.ts";
import { assignLicense } from "./assign-license.ts";
import { createGraphClient, graphConfig, graphOAuth, listAll, type GraphClient } from "./client.ts";
import { createUser } from "./create-user.ts";
import { licenseLookup } from "./licenses.ts";

export const microsoft365 = defineConnector({
  name: "microsoft365",
  title: "Microsoft 365",
  description: "Create people's accounts and give them licences.",
  connection: "required",
  config: graphConfig,
  oauth: graphOAuth,
  client: createGraphClient,
  async test(graph: GraphClient, signal) {
    const [organization] = await listAll(graph, "/organization", z.object({ displayName: z.string() }), signal);
    return `Signed in to ${organization?.displayName ?? "Microsoft 365"}`;
  },
  steps: [createUser, assignLicense],
  lookups: [licenseLookup],
});
