import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import type { SlackClient } from "./client.ts";
import { readUser, userInput, userOutput } from "./users.ts";

export const findUser = defineStep({
  name: "findUser",
  title: "Find a person",
  description: "Look up a Slack user by email address or user id. Gives null if there is none.",
  summary: "Find {user} in Slack",
  effect: "read",
  input: z.object({ user: userInput }),
  output: userOutput.nullable(),
  run: (slack: SlackClient, { user }, { signal }) => readUser(slack, user, signal),
});
