import type { DeskField, FieldValues } from "@heddle/connectors/desk/service";
import { z } from "zod";
import { OperationError } from "../operations/error.ts";

export const MAX_TEXT = 32_000;

const RULES: Record<DeskField["type"], (field: DeskField) => [z.ZodType<FieldValues[string]>, string]> = {
  text: () => [z.string().trim().max(500), "text of up to 500 characters"],
  longText: () => [z.string().max(MAX_TEXT), "text of up to 32,000 characters"],
  email: () => [z.string().trim().pipe(z.email()), "an email address"],
  number: () => [z.number(), "a number"],
  date: () => [z.iso.date(), "a date such as 2027-01-31"],
  boolean: () => [z.boolean(), "true or false"],
  choice: ({ options }) => [z.enum(options), `one of: ${options.join(", ")}`],
};

function refuse(message: string): never {
  throw new OperationError("invalid_input", message);
}

export function fits(field: DeskField, value: unknown): boolean {
  return RULES[field.type](field)[0].safeParse(value).success;
}

/** The given values, checked and tidied. With `complete`, every required field must be among them. */
export function checkValues(
  fields: DeskField[],
  given: Partial<FieldValues>,
  { complete }: { complete: boolean },
): FieldValues {
  const unknown = Object.keys(given).find((key) => !fields.some((field) => field.key === key));
  if (unknown !== undefined)
    refuse(`There is no field "${unknown}". The fields are: ${fields.map(({ key }) => key).join(", ") || "none"}.`);

  const values: FieldValues = {};
  for (const field of fields) {
    const value = Object.hasOwn(given, field.key) ? given[field.key] : undefined;
    if (value === undefined && !complete) continue;
    if (String(value ?? "").trim() === "") {
      if (field.required) refuse(`Fill in "${field.label}".`);
      values[field.key] = null;
      continue;
    }
    const [rule, wanted] = RULES[field.type](field);
    values[field.key] = rule.safeParse(value).data ?? refuse(`"${field.label}" must be ${wanted}.`);
  }
  return values;
}
