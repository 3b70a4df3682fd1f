import { z } from "zod";
import { defineStep, madeDuring } from "../kit/index.ts";
import type { GraphClient } from "./client.ts";
import { countryInput, readUser, toUser, type GraphUser } from "./users.ts";

const account = z.object({
  id: z.string().meta({ title: "User id" }),
  email: z.string().meta({ title: "Sign-in address" }),
  name: z.string().meta({ title: "Full name" }),
  password: z
    .string()
    .meta({ title: "Temporary password", description: "It must be changed at first sign-in.", "x-secret": true }),
});

function toAccount(user: GraphUser, password: string): z.output<typeof account> {
  return { id: user.id, email: user.userPrincipalName, name: user.displayName, password };
}

export const createUser = defineStep({
  name: "createUser",
  title: "Create a user",
  description:
    "Create a Microsoft 365 (Office, Entra, Azure AD) account for a new employee or hire, with a temporary password.",
  summary: "Create a Microsoft 365 account for {email}",
  effect: "write",
  input: z.object({
    firstName: z.string().min(1).max(64).meta({ title: "First name" }),
    lastName: z.string().min(1).max(64).meta({ title: "Last name" }),
    email: z
      .email()
      .meta({ title: "Work email", description: "In one of your verified domains.", "x-role": "recipient" }),
    country: countryInput.optional(),
    department: z.string().max(64).optional().meta({ title: "Department" }),
    title: z.string().max(128).optional().meta({ title: "Job title" }),
  }),
  output: account,
  async run(graph: GraphClient, input, { signal, idempotencyKey }) {
    const password = graph.passwordFor(idempotencyKey);
    const body = {
      accountEnabled: true,
      displayName: `${input.firstName} ${input.lastName}`,
      givenName: input.firstName,
      surname: input.lastName,
      userPrincipalName: input.email,
      mailNickname: input.email.split("@")[0],
      usageLocation: input.country,
      // Graph refuses an empty text.
      department: input.department || undefined,
      jobTitle: input.title || undefined,
      passwordProfile: { password, forceChangePasswordNextSignIn: true },
    };
    return toAccount(toUser(await graph.post("/users", { body, signal })), password);
  },
  async reconcile(graph, { email }, context) {
    // A user that is not visible yet counts as absent. That is safe, since Graph refuses a second one of that address.
    const user = await readUser(graph, email, context.signal);
    if (!user || !madeDuring(context, user.createdDateTime)) return { state: "absent" };
    return { state: "done", output: toAccount(user, graph.passwordFor(context.idempotencyKey)) };
  },
});
