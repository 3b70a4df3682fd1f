import { z } from "zod";
import { defineStep, urlPath, type JsonApi } from "../kit/index.ts";
import { requireUser, userInput } from "./users.ts";

export const deactivateUser = defineStep({
  name: "deactivateUser",
  title: "Deactivate a user",
  description: "Offboard someone who leaves: disable their Okta account, which removes their access to every app.",
  summary: "Deactivate {user} in Okta",
  effect: "idempotent",
  input: z.object({ user: userInput }),
  output: z.object({ id: z.string().meta({ title: "User id" }), login: z.string().meta({ title: "Login" }) }),
  async run(okta: JsonApi, input, { signal }) {
    const { id, login, status } = await requireUser(okta, input.user, signal);
    // Okta refuses to deactivate someone twice.
    if (status !== "DEPROVISIONED") await okta.post(urlPath`/users/${id}/lifecycle/deactivate`, { signal });
    return { id, login };
  },
});
