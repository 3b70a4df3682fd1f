import { randomBytes } from "node:crypto";
import { z } from "zod";
import { defineStep, expectReply, type JsonApi } from "../kit/index.ts";
import { SERVICE } from "./client.ts";
import { emailInput, userIdByEmail } from "./users.ts";

const saved = z.object({ status: z.literal("success"), payload: z.object({ id: z.int() }) });

export const createUser = defineStep({
  name: "createUser",
  title: "Create a user",
  description:
    "Add a person to Snipe-IT, unless they are there, so that assets can be checked out to them. They cannot sign in.",
  summary: "Add {email} to Snipe-IT",
  effect: "idempotent",
  input: z.object({
    firstName: z.string().min(1).meta({ title: "First name" }),
    lastName: z.string().meta({ title: "Last name" }),
    email: emailInput,
  }),
  output: z.object({ id: z.int().meta({ title: "User id" }) }),
  async run(snipeIt: JsonApi, { firstName, lastName, email }, { signal }) {
    const existing = await userIdByEmail(snipeIt, email, signal);
    if (existing) return { id: existing };
    // Snipe-IT wants a password even for someone who may not sign in.
    const password = `${randomBytes(24).toString("base64url")}-Hx7`;
    const person = { first_name: firstName, last_name: lastName, username: email, email };
    const body = { ...person, password, password_confirmation: password, activated: false };
    return expectReply(SERVICE, saved, await snipeIt.post("/users", { body, signal })).payload;
  },
});
