import { z } from "zod";
import { jsonObject } from "../kit/index.ts";

// These are the general shapes. Once an org is connected, `refinements.ts` narrows them for each object.

export const objectInput = z.string().regex(/^\w+$/, "Give an API name, such as Opportunity").meta({
  title: "Object",
  description: "The kind of record, such as Opportunity, Account, Contact, Lead, Case or Task.",
});

export const idInput = z.string().trim().min(1).meta({ title: "Record id" });

export const fieldsInput = jsonObject().meta({
  type: "object",
  additionalProperties: true,
  title: "Fields",
  description: "The values to set, by API name.",
});

export const recordOutput = jsonObject();
