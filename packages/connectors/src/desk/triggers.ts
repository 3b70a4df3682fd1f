import { z } from "zod";
import { CLOCK_SKEW_MS, defineTrigger, type PollMemory, type TriggerEvent } from "../kit/index.ts";
import type { DeskEvent, DeskRequest, DeskService } from "./service.ts";
import { fieldValues, requestOutput } from "./shapes.ts";

/** The desk asks for a poll after every change, so this only catches what a crash let slip. */
const polled = { delivery: "poll", everyMs: 60_000 } as const;

/** Turns the changes since the last poll into events, leaving out those that this workflow made itself. */
async function readEvents<Data>(
  desk: DeskService,
  memory: PollMemory,
  toData: (event: DeskEvent) => Data | undefined,
): Promise<TriggerEvent<Data>[]> {
  const events = await desk.events(Number((await memory.get(["position"])).get("position") ?? 0), memory.since);
  const earliest = events.find((event) => event.byWorkflow);
  const writes = earliest ? await memory.ownWrites(earliest.at - CLOCK_SKEW_MS) : [];
  const results = writes.map(({ output }) => output as Pick<DeskRequest, "id" | "revision"> | null);
  const ours = new Set(results.map((result) => result && `${result.id}:${result.revision}`));

  const found: TriggerEvent<Data>[] = [];
  for (const event of events) {
    const key = `${event.request.id}:${event.request.revision}`;
    const data = ours.has(key) ? undefined : toData(event);
    // A write whose result is not recorded yet may be this change, so the next poll starts from here.
    const undecided = writes.some(({ output, startedAt }) => !output && Math.abs(event.at - startedAt) < CLOCK_SKEW_MS);
    if (data && event.byWorkflow && undecided && Date.now() - event.at < 2 * CLOCK_SKEW_MS) break;
    memory.set("position", event.position);
    if (data) found.push({ key, data });
  }
  return found;
}

export const formSubmitted = defineTrigger({
  name: "formSubmitted",
  title: "Form submitted",
  description:
    "When someone fills in a service desk form, such as the new employee (new hire, onboarding) form or an access request.",
  summary: "The form {form} is submitted",
  ...polled,
  input: z.object({ form: z.string().min(1).meta({ title: "Form" }) }),
  output: z.object({
    answers: fieldValues.meta({ title: "Answers" }),
    request: requestOutput.meta({ title: "Request", description: "The request that the form opened." }),
  }),
  poll: (desk: DeskService, { form }, memory) =>
    readEvents(desk, memory, ({ request, previous }) =>
      !previous && request.form === form ? { answers: request.answers, request } : undefined,
    ),
});

export const requestCreated = defineTrigger({
  name: "requestCreated",
  title: "Request created",
  description: "When a new request (help desk ticket, IT issue) is opened in the service desk.",
  summary: "A request is created",
  ...polled,
  input: z.object({}),
  output: z.object({ request: requestOutput.meta({ title: "Request" }) }),
  poll: (desk: DeskService, _input, memory) =>
    readEvents(desk, memory, ({ request, previous }) => (previous ? undefined : { request })),
});

const WATCHABLE = [
  "title",
  "description",
  "status",
  "team",
  "priority",
  "assignee",
  "requester",
  "fields",
  "checklist",
] as const;

export const requestChanged = defineTrigger({
  name: "requestChanged",
  title: "Request changed",
  description:
    "When a service desk request (ticket) is updated: assigned, escalated, closed or edited. Gives its previous values too.",
  summary: "A request changes",
  ...polled,
  input: z.object({
    watch: z.array(z.enum(WATCHABLE)).optional().meta({
      title: "What to watch",
      description: "It fires only when one of these changes. Without it, any change counts.",
    }),
  }),
  output: z.object({
    request: requestOutput.meta({ title: "Request" }),
    previous: requestOutput.meta({ title: "Previous values" }),
  }),
  poll: (desk: DeskService, { watch }, memory) =>
    readEvents(desk, memory, ({ request, previous }) => {
      const differs = (name: keyof DeskRequest): boolean =>
        JSON.stringify(request[name]) !== JSON.stringify(previous?.[name]);
      return previous && (watch?.length ? watch : WATCHABLE).some(differs) ? { request, previous } : undefined;
    }),
});
