import type { DeskField, DeskRequest, DeskSetup, FieldValues, RequestFilter } from "@heddle/connectors/desk/service";
import type { Transaction } from "../database/database.ts";
import type { Prisma } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { escapeLike, storable } from "../kernel/text.ts";
import { OperationError } from "../operations/error.ts";

/** It holds a team's and a priority's id, so that renaming one touches no request. */
export type StoredRequest = Omit<DeskRequest, "url" | "team" | "priority"> & {
  team: string | null;
  priority: string | null;
};

function everyField(fields: DeskField[], values: FieldValues): FieldValues {
  return Object.fromEntries(fields.map(({ key }) => [key, Object.hasOwn(values, key) ? (values[key] ?? null) : null]));
}

export function toRequest(platform: Platform, setup: DeskSetup, stored: StoredRequest): DeskRequest {
  const questions = setup.forms.find((form) => form.key === stored.form)?.fields ?? [];
  return {
    ...stored,
    url: `${platform.settings.publicUrl}/desk?request=${stored.id}`,
    team: setup.teams.find(({ id }) => id === stored.team) ?? null,
    priority: setup.priorities.find(({ id }) => id === stored.priority) ?? null,
    fields: everyField(setup.fields, stored.fields),
    answers: { ...everyField(questions, stored.answers), ...stored.answers },
  };
}

export function parseStored(data: string): StoredRequest {
  return JSON.parse(data) as StoredRequest;
}

function searchable(text: string): string {
  return storable(text.toLowerCase());
}

function fact(name: string, value: unknown): string {
  return JSON.stringify([name, typeof value === "string" ? value.toLowerCase() : value]);
}

function factsOf({
  team,
  priority,
  assignee,
  requester,
  fields = {},
}: Omit<RequestFilter, "status" | "limit"> | StoredRequest): string[] {
  const custom = Object.entries(fields).map(([key, value]) => [`fields.${key}`, value] as const);
  return [...Object.entries({ team, priority, assignee, requester }), ...custom]
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => fact(name, value));
}

export function toRow(tenantId: string, request: StoredRequest): Prisma.DeskRequestCreateManyInput {
  // An empty field has a fact of its own in filters: that it is not among the filled ones.
  const filled = Object.keys(request.fields).filter((key) => request.fields[key] !== null);
  return {
    id: request.id,
    tenantId,
    number: request.number,
    data: JSON.stringify(request),
    facts: [fact("status", request.status), ...factsOf(request), ...filled.map((key) => fact("filled", key))],
    words: searchable(`${request.title}\n${request.description}`),
    createdAt: new Date(request.createdAt),
  };
}

export function toWhere(filter: Omit<RequestFilter, "limit">): Prisma.DeskRequestWhereInput {
  const { status, text, createdAfter, createdBefore, fields = {} } = filter;
  const empty = Object.keys(fields).filter((key) => fields[key] === null);
  const words = text?.split(/\s+/).filter(Boolean) ?? [];
  return {
    AND: [
      { facts: { hasEvery: factsOf(filter) } },
      { NOT: { facts: { hasSome: empty.map((key) => fact("filled", key)) } } },
      status ? { facts: { hasSome: status.map((one) => fact("status", one)) } } : {},
      ...words.map((word) => ({ words: { contains: escapeLike(searchable(word)) } })),
    ],
    createdAt: { gt: createdAfter && new Date(createdAfter), lt: createdBefore && new Date(createdBefore) },
  };
}

/** By its id, or by the number that people know it by. */
export async function readStored(tx: Transaction, reference: string): Promise<StoredRequest> {
  const number = /^#?(\d{1,9})$/.exec(reference)?.[1];
  const row = await tx.deskRequest.findFirst({
    where: number ? { number: Number(number) } : { id: searchable(reference) },
  });
  if (!row) throw new OperationError("not_found", `The service desk has no request "${reference}".`);
  return parseStored(row.data);
}
