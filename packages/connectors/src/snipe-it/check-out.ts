import { z } from "zod";
import { defineStep, expectReply, StepError, urlPath, type JsonApi } from "../kit/index.ts";
import { assetOutput, toAsset, wireAsset } from "./assets.ts";
import { SERVICE } from "./client.ts";
import { emailInput, userIdByEmail } from "./users.ts";

const input = z.object({
  asset: z.int().min(1).meta({ title: "Asset id", description: "The id that finding an asset gives, not the tag." }),
  email: emailInput,
  note: z.string().optional().meta({ title: "Note" }),
});

type State = { asset: z.output<typeof assetOutput>; userId: number; theirs: boolean };

async function readState(
  snipeIt: JsonApi,
  { asset, email }: z.output<typeof input>,
  signal: AbortSignal,
): Promise<State> {
  const [body, userId] = await Promise.all([
    snipeIt.get(urlPath`/hardware/${asset}`, { signal }),
    userIdByEmail(snipeIt, email, signal),
  ]);
  const found = expectReply(SERVICE, wireAsset, body);
  if (!userId)
    throw new StepError("refused", `Snipe-IT has no user with the address ${email}. Add a "Create a user" step first.`);
  return {
    asset: toAsset(found),
    userId,
    theirs: found.assigned_to?.type === "user" && found.assigned_to.id === userId,
  };
}

export const checkOut = defineStep({
  name: "checkOut",
  title: "Check out an asset",
  description: "Assign a laptop or other hardware from the Snipe-IT inventory to a person.",
  summary: "Check the asset out to {email}",
  effect: "write",
  input,
  output: assetOutput,
  async run(snipeIt: JsonApi, given, { signal }) {
    const { asset, userId, theirs } = await readState(snipeIt, given, signal);
    if (theirs) return asset;
    const body = { checkout_to_type: "user", assigned_user: userId, note: given.note };
    const reply = await snipeIt.post(urlPath`/hardware/${asset.id}/checkout`, { body, signal });
    expectReply(SERVICE, z.object({ status: z.literal("success") }), reply);
    return asset;
  },
  async reconcile(snipeIt, given, { signal }) {
    const { asset, theirs } = await readState(snipeIt, given, signal);
    return theirs ? { state: "done", output: asset } : { state: "absent" };
  },
});
