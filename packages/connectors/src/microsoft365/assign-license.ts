import { z } from "zod";
import { defineStep, pickOne, StepError, urlPath } from "../kit/index.ts";
import type { GraphClient } from "./client.ts";
import { listLicenses } from "./licenses.ts";
import { countryInput, readUser, toUser } from "./users.ts";

/** A new user takes a while to reach every part of Graph. */
function notVisibleYet(user: string): StepError {
  return new StepError("not-applied", `Microsoft 365 has no user "${user}".`, { retryAfterMs: 10_000 });
}

/** So does a country. The user has one by now, so a complaint about it comes from a part that lags. */
function awaitCountry(error: StepError): never {
  if (error.outcome !== "refused" || !/invalid usage location/i.test(error.message)) throw error;
  throw new StepError("not-applied", error.message, { retryAfterMs: 10_000 });
}

export const assignLicense = defineStep({
  name: "assignLicense",
  title: "Assign a licence",
  description: "Give a Microsoft 365 user a licence (license), such as E3, so that they get Outlook, Teams and Office.",
  summary: "Give {user} the licence {license}",
  effect: "idempotent",
  input: z.object({
    user: z
      .string()
      .trim()
      .min(1)
      .meta({ title: "User", description: "Their id or work email.", "x-role": "recipient" }),
    license: z.string().min(1).meta({ title: "Licence", "x-ref": "microsoft365.license" }),
    country: countryInput.optional(),
  }),
  output: z.object({
    userId: z.string().meta({ title: "User id" }),
    license: z.string().meta({ title: "Licence name" }),
  }),
  async run(graph: GraphClient, input, { signal }) {
    const [user, licenses] = await Promise.all([readUser(graph, input.user, signal), listLicenses(graph, signal)]);
    const license = pickOne("Microsoft 365 licence", licenses, input.license);
    if (!user) throw notVisibleYet(input.user);
    const result = { userId: user.id, license: license.name };
    if (user.assignedLicenses.some(({ skuId }) => skuId === license.id)) return result;

    const path = urlPath`/users/${user.id}`;
    if (!user.usageLocation) {
      if (!input.country)
        throw new StepError(
          "refused",
          `${user.displayName} has no country in Microsoft 365, which a licence needs. Give this step one.`,
        );
      const patch = { body: { usageLocation: input.country }, signal, allow: [404] };
      if ((await graph.request("PATCH", path, patch)).status === 404) throw notVisibleYet(input.user);
    }
    const body = { addLicenses: [{ skuId: license.id, disabledPlans: [] }], removeLicenses: [] };
    const reply = await graph
      .request("POST", `${path}/assignLicense`, { body, signal, allow: [404] })
      .catch(awaitCountry);
    if (reply.status === 404) throw notVisibleYet(input.user);
    return { ...result, userId: toUser(reply.body).id };
  },
});
