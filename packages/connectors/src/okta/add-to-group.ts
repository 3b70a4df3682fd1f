import { z } from "zod";
import { defineStep, urlPath, type JsonApi } from "../kit/index.ts";
import { groupId } from "./groups.ts";
import { requireUser, userInput } from "./users.ts";

export const addToGroup = defineStep({
  name: "addToGroup",
  title: "Add to a group",
  description: "Make an Okta user a member of a group, which grants them access to its apps.",
  summary: "Add {user} to the Okta group {group}",
  effect: "idempotent",
  input: z.object({
    user: userInput,
    group: z
      .string()
      .trim()
      .min(1)
      .meta({ title: "Group", description: "An Okta group, or its exact name.", "x-ref": "okta.group" }),
  }),
  output: z.object({ userId: z.string().meta({ title: "User id" }), groupId: z.string().meta({ title: "Group id" }) }),
  async run(okta: JsonApi, input, { signal }) {
    const [user, group] = await Promise.all([
      requireUser(okta, input.user, signal),
      groupId(okta, input.group, signal),
    ]);
    await okta.put(urlPath`/groups/${group}/users/${user.id}`, { signal });
    return { userId: user.id, groupId: group };
  },
});
