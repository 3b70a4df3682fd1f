import type { JsonSchema, SchemaType } from "@heddle/language";
import { narrow, toJsonSchema, type Discovery } from "../kit/index.ts";
import { assignRequest } from "./assign-request.ts";
import { createChecklist } from "./create-checklist.ts";
import { createRequest } from "./create-request.ts";
import { findRequests } from "./find-requests.ts";
import type { DeskField, DeskSetup } from "./service.ts";
import { requestOutput } from "./shapes.ts";
import { formSubmitted, requestChanged, requestCreated } from "./triggers.ts";
import { updateRequest } from "./update-request.ts";

const TYPES: Record<DeskField["type"], JsonSchema & { type: SchemaType }> = {
  text: { type: "string" },
  longText: { type: "string", "x-multiline": true },
  email: { type: "string", format: "email" },
  number: { type: "number" },
  date: { type: "string", format: "date" },
  boolean: { type: "boolean" },
  choice: { type: "string" },
};

function fieldSchema({ type, label, options }: DeskField, nullable: boolean): JsonSchema {
  const nothing = nullable ? [null] : [];
  return {
    ...TYPES[type],
    title: label,
    ...(nullable && { type: [TYPES[type].type, "null"] }),
    ...(type === "choice" && { enum: [...options, ...nothing] }),
  };
}

/** An object of these fields. Each may be empty, unless it is among the `filled`. */
function valuesSchema(
  fields: DeskField[],
  { filled = [], present }: { filled?: DeskField[]; present: DeskField[] },
): JsonSchema {
  return {
    type: "object",
    properties: Object.fromEntries(fields.map((field) => [field.key, fieldSchema(field, !filled.includes(field))])),
    required: present.map((field) => field.key),
    additionalProperties: false,
  };
}

const requiredOf = (fields: DeskField[]): DeskField[] => fields.filter((field) => field.required);

/** The tenant's own custom fields and forms, as the schemas of the desk's steps and triggers. */
export function discoverDesk({ fields, forms }: DeskSetup): Discovery {
  const request = { $ref: "#/$defs/Request" };
  const given = { fields: valuesSchema(fields, { present: [] }) };
  const required = requiredOf(fields);
  const creating = narrow(toJsonSchema(createRequest.input), {
    fields: valuesSchema(fields, { filled: required, present: required }),
  });
  if (required.length > 0) creating.required = [...(creating.required ?? []), "fields"];

  const formInput = narrow(toJsonSchema(formSubmitted.input), {
    form: { type: "string", enum: forms.map((form) => form.key) },
  });
  const submission = narrow(toJsonSchema(formSubmitted.output), { request });
  const cases = forms.map((form) => {
    const answers = valuesSchema(form.fields, { filled: requiredOf(form.fields), present: form.fields });
    return [form.key, { input: formInput, output: narrow(submission, { answers }) }];
  });

  return {
    definitions: {
      Request: narrow(toJsonSchema(requestOutput), { fields: valuesSchema(fields, { present: fields }) }),
    },
    refinements: {
      [findRequests.name]: {
        input: narrow(toJsonSchema(findRequests.input), given),
        output: narrow(toJsonSchema(findRequests.output), { requests: { type: "array", items: request } }),
      },
      [createRequest.name]: { input: creating, output: request },
      [updateRequest.name]: { input: narrow(toJsonSchema(updateRequest.input), given), output: request },
      [assignRequest.name]: { output: request },
      [createChecklist.name]: { output: request },
      [formSubmitted.name]: {
        input: formInput,
        output: submission,
        variants: { by: "form", cases: Object.fromEntries(cases) },
      },
      [requestCreated.name]: { output: narrow(toJsonSchema(requestCreated.output), { request }) },
      [requestChanged.name]: { output: narrow(toJsonSchema(requestChanged.output), { request, previous: request }) },
    },
  };
}
