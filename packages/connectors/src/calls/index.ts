import { z } from "zod";
import { defineConnector, expectReply } from "../kit/index.ts";
import { callEnded } from "./call-ended.ts";
import { callsConfig, createCallsClient, type CallsClient } from "./client.ts";
import { gongKey, readGongCall } from "./gong.ts";
import { readSignedCall } from "./signed-webhook.ts";

const workspaceList = z.object({ workspaces: z.array(z.object({ name: z.string() })) });

export const calls = defineConnector({
  name: "calls",
  title: "Calls",
  description: "Act on recorded calls, from Gong or from any recorder that can send a signed webhook.",
  connection: "required",
  config: callsConfig,
  client: createCallsClient,
  async test({ config, gong }: CallsClient, signal) {
    if (config.source !== "Gong") return "Ready for signed calls at this connection's address";
    if (config.publicKey) gongKey(config.publicKey);
    const { workspaces } = expectReply("Gong", workspaceList, await gong.get("/v2/workspaces", { signal }));
    return `Signed in to Gong: ${workspaces.map((workspace) => workspace.name).join(", ")}`;
  },
  steps: [],
  triggers: [callEnded],
  async receive(client: CallsClient, request) {
    const call =
      client.config.source === "Gong" ? await readGongCall(client, request) : { data: readSignedCall(client, request) };
    return { events: call ? [{ trigger: callEnded.name, key: call.data.id, ...call }] : [] };
  },
});
