import { z } from "zod";
import { defineConnector, type JsonApi } from "../kit/index.ts";
import { addToGroup } from "./add-to-group.ts";
import { createOktaClient, listAll, oktaConfig } from "./client.ts";
import { createUser } from "./create-user.ts";
import { deactivateUser } from "./deactivate-user.ts";
import { findUser } from "./find-user.ts";
import { groupLookup } from "./groups.ts";
import { userCreated } from "./user-created.ts";
import { userLookup } from "./users.ts";

export const okta = defineConnector({
  name: "okta",
  title: "Okta",
  description: "Create and deactivate people's accounts, and manage their groups.",
  connection: "required",
  config: oktaConfig,
  client: createOktaClient,
  async test(client: JsonApi, signal) {
    await listAll(client, "/users", z.object({ id: z.string() }), { signal, query: { limit: 1 }, take: 1 });
    return "Signed in to Okta, and may read its users";
  },
  steps: [createUser, findUser, addToGroup, deactivateUser],
  triggers: [userCreated],
  lookups: [userLookup, groupLookup],
});
