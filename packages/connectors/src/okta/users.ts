import type { LookupOption } from "@heddle/language";
import { z } from "zod";
import { defineLookup, expectReply, StepError, urlPath, type JsonApi } from "../kit/index.ts";
import { listAll } from "./client.ts";

export const userInput = z.string().trim().min(1).meta({
  title: "User",
  description: "An Okta user, or their id or login.",
  "x-ref": "okta.user",
  "x-role": "recipient",
});

export const userOutput = z.object({
  id: z.string().meta({ title: "User id" }),
  status: z
    .string()
    .meta({ title: "Status", examples: ["STAGED", "PROVISIONED", "ACTIVE", "SUSPENDED", "DEPROVISIONED"] }),
  login: z.string().meta({ title: "Login" }),
  email: z.string().meta({ title: "Email" }),
  firstName: z.string().meta({ title: "First name" }),
  lastName: z.string().meta({ title: "Last name" }),
  department: z.string().nullable().meta({ title: "Department" }),
  title: z.string().nullable().meta({ title: "Job title" }),
  createdAt: z.string().meta({ title: "Created", format: "date-time" }),
});

export type User = z.output<typeof userOutput>;

const optionalText = z.string().nullable().default(null);

export const wireUser = z
  .object({
    id: z.string(),
    status: z.string(),
    created: z.string(),
    profile: z.object({
      login: z.string(),
      email: z.string(),
      firstName: z.string().catch(""),
      lastName: z.string().catch(""),
      department: optionalText,
      title: optionalText,
    }),
  })
  .transform(({ id, status, created, profile }): User => ({ id, status, ...profile, createdAt: created }));

export async function readUser(okta: JsonApi, reference: string, signal: AbortSignal): Promise<User | null> {
  const { status, body } = await okta.request("GET", urlPath`/users/${reference}`, { signal, allow: [404] });
  const user = status === 404 ? null : expectReply("Okta", wireUser, body);
  // Okta also answers to "me" and to the first half of a login, which could be somebody else.
  return user && (user.id === reference || user.login.toLowerCase() === reference.toLowerCase()) ? user : null;
}

export async function requireUser(okta: JsonApi, reference: string, signal: AbortSignal): Promise<User> {
  const user = await readUser(okta, reference, signal);
  if (!user) throw new StepError("refused", `Okta has no user with the id or login "${reference}".`);
  return user;
}

function toOption({ id, firstName, lastName, login }: User): LookupOption {
  return { id, name: `${firstName} ${lastName}`, detail: login };
}

export const userLookup = defineLookup<JsonApi>({
  name: "user",
  title: "Okta user",
  async search(okta, query, signal) {
    // `q` matches the start of a first name, a last name or an email address.
    const q = query.trim().split(/\s+/).at(-1) || undefined;
    return (await listAll(okta, "/users", wireUser, { signal, query: { q, limit: 200 }, take: 200 })).map(toOption);
  },
  async byId(okta, id, signal) {
    const user = await readUser(okta, id, signal);
    return user && toOption(user);
  },
});
