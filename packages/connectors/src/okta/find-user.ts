import { z } from "zod";
import { defineStep, type JsonApi } from "../kit/index.ts";
import { readUser, userInput, userOutput } from "./users.ts";

export const findUser = defineStep({
  name: "findUser",
  title: "Find a user",
  description: "Look up an Okta user (an employee's account) by login or id. Gives null if there is none.",
  summary: "Find {user} in Okta",
  effect: "read",
  input: z.object({ user: userInput }),
  output: userOutput.nullable(),
  run: (okta: JsonApi, { user }, { signal }) => readUser(okta, user, signal),
});
