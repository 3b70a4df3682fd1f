import { z } from "zod";
import { defineOperation } from "../operations/define.ts";
import { notFound } from "../operations/error.ts";
import { id } from "../operations/shapes.ts";
import { applyChange } from "./changes.ts";
import { findRequests, saveRequest, submitForm } from "./requests.ts";
import { setupOperations } from "./setup-operations.ts";
import { readSetup } from "./setup.ts";
import { fieldValues, requestOutput, status } from "./shapes.ts";
import { readStored, toRequest } from "./stored.ts";

const title = z.string().trim().min(1);

const details = {
  description: z.string().optional(),
  status: status.optional(),
  team: id.nullish(),
  priority: id.nullish(),
  assignee: z.email().nullish(),
  requester: z.email().nullish(),
  fields: fieldValues.optional(),
  addItems: z.array(title).optional().describe("Added to the checklist"),
};

const writing = { scope: "desk:write", output: requestOutput } as const;

export const deskOperations = [
  ...setupOperations,
  defineOperation({
    name: "desk.listRequests",
    description: "The service desk's requests, newest first.",
    scope: "desk:read",
    method: "POST",
    readOnly: true,
    path: "/desk/requests/search",
    input: z.object({
      status: z.array(status).optional(),
      team: id.optional(),
      text: z.string().max(200).optional(),
      limit: z.int().min(1).max(1000).default(50),
      offset: z.int().min(0).max(1_000_000).default(0),
    }),
    output: z.object({ requests: z.array(requestOutput), total: z.int() }),
    handler: (context, { status: wanted, ...filter }) =>
      findRequests(context, { ...filter, status: wanted?.length ? wanted : undefined }),
  }),
  defineOperation({
    name: "desk.getRequest",
    description: "One request, by its id or number.",
    scope: "desk:read",
    method: "GET",
    path: "/desk/requests/{id}",
    input: z.object({ id }),
    output: requestOutput,
    handler: ({ platform, tenantId }, input) =>
      platform.db.tenant(tenantId, async (tx) =>
        toRequest(platform, await readSetup(tx), await readStored(tx, input.id)),
      ),
  }),
  defineOperation({
    ...writing,
    name: "desk.createRequest",
    description: "Open a request.",
    method: "POST",
    path: "/desk/requests",
    input: z.object({ title, ...details }),
    handler: (context, change) =>
      saveRequest(context, {}, (setup, request) =>
        applyChange(setup, { ...request, requester: context.principal.email }, change),
      ),
  }),
  defineOperation({
    ...writing,
    name: "desk.updateRequest",
    description: "Change a request. What is left out stays as it is.",
    method: "PATCH",
    path: "/desk/requests/{id}",
    input: z.object({ id, title: title.optional(), ...details }),
    handler: (context, { id: target, ...change }) =>
      saveRequest(context, { id: target }, (setup, request) => applyChange(setup, request, change)),
  }),
  defineOperation({
    ...writing,
    name: "desk.checkItem",
    description: "Tick or untick an item of a request's checklist.",
    method: "POST",
    path: "/desk/requests/{id}/checklist",
    input: z.object({ id, index: z.int().min(0), done: z.boolean() }),
    handler: (context, input) =>
      saveRequest(context, { id: input.id }, (_setup, request) => {
        const item = request.checklist[input.index];
        if (!item) throw notFound("checklist item");
        return { ...request, checklist: request.checklist.with(input.index, { ...item, done: input.done }) };
      }),
  }),
  defineOperation({
    ...writing,
    name: "desk.submitForm",
    description: "Fill in a form, which opens a request.",
    method: "POST",
    path: "/desk/forms/{form}/submit",
    input: z.object({ form: id, answers: fieldValues }),
    handler: (context, input) => submitForm(context, { ...input, requester: context.principal.email }),
  }),
];
