import { z } from "zod";
import { defineStep, expectReply, madeDuring, type JsonApi } from "../kit/index.ts";
import { readUser, userOutput, wireUser } from "./users.ts";

export const createUser = defineStep({
  name: "createUser",
  title: "Create a user",
  description:
    "Create (provision) an Okta account for a new employee or hire. Okta emails them a link to set a password.",
  summary: "Create an Okta account for {email}",
  effect: "write",
  input: z.object({
    firstName: z.string().min(1).max(50).meta({ title: "First name" }),
    lastName: z.string().min(1).max(50).meta({ title: "Last name" }),
    email: z.email().meta({ title: "Work email", "x-role": "recipient" }),
    department: z.string().optional().meta({ title: "Department" }),
    title: z.string().optional().meta({ title: "Job title" }),
    secondEmail: z.email().optional().meta({ title: "Personal email", "x-role": "recipient", "x-advanced": true }),
    login: z
      .string()
      .optional()
      .meta({ title: "Login", description: "If it is not the work email.", "x-advanced": true }),
    activate: z.boolean().default(true).meta({ title: "Activate now", "x-advanced": true }),
  }),
  output: userOutput,
  async run(okta: JsonApi, { activate, ...profile }, { signal }) {
    const body = { profile: { ...profile, login: profile.login ?? profile.email } };
    return expectReply("Okta", wireUser, await okta.post("/users", { body, query: { activate }, signal }));
  },
  async reconcile(okta, { login, email }, context) {
    const user = await readUser(okta, login ?? email, context.signal);
    return user && madeDuring(context, user.createdAt) ? { state: "done", output: user } : { state: "absent" };
  },
});
