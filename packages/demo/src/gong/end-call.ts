import { randomInt } from "node:crypto";
import { z } from "zod";
import { accountName, findAccount, openDeals } from "../salesforce/events.ts";
import { findRow, rows } from "../salesforce/org.ts";
import { collection, type Collection, type Company } from "../store.ts";
import { defineEvent } from "../system.ts";

export type Call = { id: string; title: string; started: string; turns: { speakerId: string; text: string }[] };

export const calls = (company: Company): Collection<Call> => collection(company, "gong.call");

const SAMPLE = [
  "Thanks for making time. How did the pilot go?",
  "Well. The team saved about ten hours a week, and we want to go from 40 seats to 120.",
  "Good to hear. Is anything in the way?",
  "Security needs your SOC 2 report, and finance has asked about a two-year price.",
  "I will send the report today and a revised quote by Friday.",
  "Then we should be able to sign by the end of the month.",
].join("\n");

export const endCall = defineEvent({
  name: "endCall",
  title: "End a call",
  description: "A sales call with a customer ends, and Gong reports it.",
  input: z.object({
    account: accountName,
    transcript: z.string().max(100_000).default(SAMPLE).meta({
      title: "What was said",
      description: "One line for each turn, starting with the host.",
      "x-multiline": true,
    }),
  }),
  async fire(company, input) {
    const account = await findAccount(company, input.account ?? "Acme");
    const host = await findRow(company, "User", String(account.values.OwnerId));
    const guest = (await rows(company, "Contact").list()).find(({ values }) => values.AccountId === account.id);
    const lines = input.transcript.split(/\r?\n/).filter((line) => line.trim());
    const call = {
      id: `${randomInt(1e9, 9e9)}${randomInt(1e8, 1e9)}`,
      title: `${account.values.Name}: next steps`,
      started: new Date(Date.now() - 1_800_000).toISOString(),
      turns: lines.map((text, index) => ({ speakerId: String(1 + (index % 2)), text })),
    };
    await calls(company).put(call);

    const objects = [
      { objectType: "Account", objectId: account.id, fields: [{ name: "Name", value: account.values.Name }] },
      ...(await openDeals(company, account)).map(({ id }) => ({ objectType: "Opportunity", objectId: id, fields: [] })),
    ];
    const callData = {
      metaData: {
        id: call.id,
        url: `https://gong.example/call?id=${call.id}`,
        title: call.title,
        started: call.started,
        duration: 1740,
        primaryUserId: "101",
      },
      context: [{ system: "Salesforce", objects }],
      parties: [
        {
          id: "1",
          speakerId: "1",
          userId: "101",
          affiliation: "Internal",
          name: host?.values.Name,
          emailAddress: host?.values.Email,
        },
        {
          id: "2",
          speakerId: "2",
          affiliation: "External",
          name: guest?.values.Name,
          emailAddress: guest?.values.Email,
        },
      ],
    };
    return {
      summary: `${host?.values.Name} finished a call with ${account.values.Name}.`,
      delivery: {
        app: "calls",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ callData, isTest: false }),
      },
    };
  },
});
