import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import { channelOutput, findChannels, toChannelName } from "./channels.ts";
import type { SlackClient } from "./client.ts";

const LEGAL_FORM = /-(inc|incorporated|corp|corporation|co|company|llc|llp|ltd|limited|plc|gmbh|ag|sa|bv)$/;
/** Channels that start with `ext-` or `shared-` are left out, since the customer usually reads them. */
const ACCOUNT_PREFIX = /^(acct|acc|account|accounts|cust|customer|customers|client|clients)[-_]/;

function comparable(name: string): string {
  const unaccented = name.normalize("NFD").replaceAll(/[\u0300-\u036f.]/g, "");
  return toChannelName(unaccented)
    .replace(LEGAL_FORM, "")
    .replaceAll(/-and-|[-_]/g, "");
}

export const findAccountChannel = defineStep({
  name: "findAccountChannel",
  title: "Find an account's channel",
  description:
    "Find the Slack channel of a customer account by its name: #acct-acme, #account-acme, #customer-acme or #client-acme for Acme Inc. Gives null unless exactly one fits.",
  summary: "Find the channel of {account}",
  effect: "read",
  input: z.object({
    account: z.string().min(1).meta({ title: "Account name" }),
    prefix: z.string().optional().meta({
      title: "Prefix",
      description: "What your account channels start with, if it is something else.",
      "x-advanced": true,
    }),
  }),
  output: channelOutput.nullable(),
  async run(slack: SlackClient, { account, prefix }, { signal }) {
    const wanted = comparable(account);
    const found = await findChannels(
      slack,
      ({ name }) => {
        const start = prefix?.replace(/^#/, "") ?? ACCOUNT_PREFIX.exec(name)?.[0];
        return start !== undefined && name.startsWith(start) && comparable(name.slice(start.length)) === wanted;
      },
      signal,
    );
    return found.length === 1 ? (found[0] ?? null) : null;
  },
});
