import { z } from "zod";
import { defineTrigger } from "../kit/index.ts";

const person = z.object({
  name: z.string().meta({ title: "Name" }),
  email: z.string().nullable().meta({ title: "Email" }),
});

const call = z.object({
  id: z.string().meta({ title: "Call id" }),
  title: z.string().meta({ title: "Title" }),
  url: z.string().nullable().meta({ title: "Recording" }),
  startedAt: z.string().meta({ title: "Started", format: "date-time" }),
  durationSeconds: z.number().meta({ title: "Length in seconds" }),
  host: person.extend({ email: z.string().meta({ title: "Email" }) }).meta({ title: "Host" }),
  participants: z.array(person).meta({ title: "Participants" }),
  account: z
    .object({ name: z.string().meta({ title: "Name" }), id: z.string().nullable().meta({ title: "CRM id" }) })
    .nullable()
    .meta({ title: "Account", description: "The customer; null for an internal call." }),
  opportunityId: z
    .string()
    .nullable()
    .meta({ title: "Opportunity id", description: "If the call is tied to exactly one deal." }),
  transcript: z
    .string()
    .meta({ title: "Transcript", description: "One line for each turn, after the speaker's name." }),
});

export type Call = z.output<typeof call>;

export const callEnded = defineTrigger({
  name: "callEnded",
  title: "Call ended",
  description:
    "After a recorded sales call or customer meeting ends, in Gong or another recorder. Gives its host, account and transcript.",
  summary: "A call ends",
  delivery: "push",
  input: z.object({}),
  output: call,
  matches: () => true,
});
