import { z } from "zod";
import { StepError, type JsonApi } from "../kit/index.ts";
import { listAll, wireText } from "./client.ts";

export const emailInput = z.email().meta({ title: "Person's email", "x-role": "recipient" });

export async function userIdByEmail(snipeIt: JsonApi, email: string, signal: AbortSignal): Promise<number | undefined> {
  const row = z.object({ id: z.int(), email: wireText.nullish() });
  const users = await listAll(snipeIt, "/users", row, { signal, query: { email } });
  const [user, another] = users.filter((candidate) => candidate.email?.toLowerCase() === email.toLowerCase());
  if (another)
    throw new StepError("refused", `Several Snipe-IT users have the address ${email}. Merge them there first.`);
  return user?.id;
}
