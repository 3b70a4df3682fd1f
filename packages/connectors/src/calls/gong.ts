import { createPublicKey, hash } from "node:crypto";
import { z } from "zod";
import { expectReply, StepError, type InboundRequest } from "../kit/index.ts";
import type { Call } from "./call-ended.ts";
import type { CallsClient } from "./client.ts";
import { anyTime, idText, readPayload } from "./payload.ts";

const TRANSCRIPT_TIMEOUT_MS = 15_000;

const party = z.object({
  name: z.string().nullish(),
  emailAddress: z.string().nullish(),
  userId: idText.nullish(),
  speakerId: idText.nullish(),
  affiliation: z.string().nullish(),
});

const crmObject = z.object({
  objectType: z.string(),
  objectId: idText.nullish(),
  fields: z.array(z.object({ name: z.string(), value: z.unknown() })).nullish(),
});

const payload = z.object({
  isTest: z.boolean().default(false),
  callData: z.object({
    metaData: z.object({
      id: idText,
      title: z.string().nullish(),
      url: z.string().nullish(),
      started: anyTime,
      duration: z.number().default(0),
      primaryUserId: idText.nullish(),
    }),
    context: z.array(z.object({ objects: z.array(crmObject).default([]) })).nullish(),
    parties: z.array(party).default([]),
  }),
});

const transcripts = z.object({
  callTranscripts: z.array(
    z.object({
      transcript: z.array(
        z.object({ speakerId: idText.nullish(), sentences: z.array(z.object({ text: z.string() })) }),
      ),
    }),
  ),
});

type Party = z.output<typeof party>;

/** Gong shows its key as bare base64. People also paste it with the lines of a PEM file around it. */
export function gongKey(text: string): ReturnType<typeof createPublicKey> {
  try {
    return createPublicKey({
      key: Buffer.from(text.replaceAll(/-----[^-]+-----/g, ""), "base64"),
      format: "der",
      type: "spki",
    });
  } catch (cause) {
    throw new StepError("refused", "The Gong public key cannot be read. Copy it again from the automation rule.", {
      cause,
    });
  }
}

async function verify(publicKey: string, { headers, body }: InboundRequest): Promise<void> {
  const { jwtVerify } = await import("jose");
  const token = headers.authorization?.replace(/^Bearer /i, "") ?? "";
  const verified = await jwtVerify(token, gongKey(publicKey), { algorithms: ["RS256"], clockTolerance: 60 }).catch(
    () => null,
  );
  if (verified?.payload.body_sha256 !== hash("sha256", body)) {
    throw new StepError(
      "refused",
      "The request is not signed with this connection's Gong key, or its signature has expired.",
    );
  }
}

function nameOf(speaker: Party | undefined): string {
  return speaker?.name ?? speaker?.emailAddress ?? "Unknown speaker";
}

async function readTranscript({ gong }: CallsClient, callId: string, parties: Party[]): Promise<string> {
  const call = { body: { filter: { callIds: [callId] } }, signal: AbortSignal.timeout(TRANSCRIPT_TIMEOUT_MS) };
  const [found] = expectReply("Gong", transcripts, await gong.post("/v2/calls/transcript", call)).callTranscripts;
  return (found?.transcript ?? [])
    .map(({ speakerId, sentences }) => {
      const speaker = parties.find((candidate) => speakerId && candidate.speakerId === speakerId);
      return `${nameOf(speaker)}: ${sentences.map((sentence) => sentence.text).join(" ")}`;
    })
    .join("\n");
}

/** Gives nothing for Gong's "Test now", which resends a real call that nobody meant to act on. */
export async function readGongCall(
  client: CallsClient,
  request: InboundRequest,
): Promise<{ data: Call; doubt?: string } | undefined> {
  if (client.config.publicKey) await verify(client.config.publicKey, request);
  const { isTest, callData } = readPayload(payload, request);
  if (isTest) return undefined;

  const { metaData, parties, context } = callData;
  const host =
    parties.find(({ userId }) => userId && userId === metaData.primaryUserId) ??
    parties.find(({ affiliation }) => affiliation === "Internal");
  const objects = Object.groupBy(
    (context ?? []).flatMap((system) => system.objects),
    (object) => object.objectType,
  );
  const [account] = objects.Account ?? [];
  const accountName = account?.fields?.find((field) => field.name === "Name")?.value;
  const call = {
    id: metaData.id,
    title: metaData.title ?? "Call",
    url: metaData.url ?? null,
    startedAt: metaData.started,
    durationSeconds: metaData.duration,
    host: { name: nameOf(host), email: host?.emailAddress ?? "" },
    participants: parties.map((one) => ({ name: nameOf(one), email: one.emailAddress ?? null })),
    account: account ? { name: String(accountName ?? account.objectId), id: account.objectId ?? null } : null,
    opportunityId: objects.Opportunity?.length === 1 ? (objects.Opportunity[0]?.objectId ?? null) : null,
  };
  try {
    return { data: { ...call, transcript: await readTranscript(client, metaData.id, parties) } };
  } catch (error) {
    if (!(error instanceof StepError) || error.outcome !== "refused") throw error;
    // Gong answers 404 for a call that is private or has no transcript, and asking again would not change that.
    const doubt = `The transcript of "${call.title}" could not be read. ${error.message} Resume this run to go on without one.`;
    return { data: { ...call, transcript: "" }, doubt };
  }
}
