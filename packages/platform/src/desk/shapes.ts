import { FIELD_TYPES, REQUEST_STATUSES } from "@heddle/connectors/desk/service";
import { z } from "zod";
import { id, label } from "../operations/shapes.ts";

export { fieldValues, requestOutput } from "@heddle/connectors/desk/shapes";

const key = z
  .string()
  .regex(/^[a-zA-Z][a-zA-Z\d_-]{0,49}$/, "must start with a letter, and have only letters, digits, _ and -")
  .describe("What workflows call it. It cannot be changed");

const named = z.object({ id, name: label });

export const deskField = z.object({
  key,
  label,
  type: z.enum(FIELD_TYPES),
  required: z.boolean().default(false),
  options: z.array(label).max(500).default([]).describe("For a choice"),
});

export const deskForm = z.object({
  key,
  name: label,
  description: z.string().max(2000).default(""),
  teamId: id.nullable().default(null).describe("The team that gets its requests"),
  fields: z.array(deskField).max(100),
});

export const deskSetup = z.object({
  teams: z.array(named),
  priorities: z.array(named).describe("Most urgent first"),
  fields: z.array(deskField),
  forms: z.array(deskForm),
});

export const status = z.enum(REQUEST_STATUSES);
