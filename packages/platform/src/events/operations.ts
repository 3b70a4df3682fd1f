import { z } from "zod";
import { defineOperation } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { channelFor, isConversationTopic, pubnubAddress, pubnubClient } from "./pubnub.ts";
import { authorizeTopics, topicList } from "./topics.ts";

const TOKEN_MINUTES = 15;

const token = defineOperation({
  name: "events.token",
  description: "A short-lived PubNub token that can read these conversations' live events, and nothing else.",
  scope: "conversations:read",
  method: "POST",
  path: "/events/token",
  readOnly: true,
  input: z.object({ topics: topicList.describe("Each is `conversation:ID`.") }),
  output: z.object({
    subscribeKey: z.string(),
    token: z.string(),
    userId: z.string(),
    origin: z.string(),
    ssl: z.boolean(),
    channels: z.array(z.string()),
  }),
  async handler({ platform, principal, tenantId }, { topics }) {
    const subscribeKey = platform.settings.pubnubSubscribeKey;
    if (!subscribeKey || !topics.every(isConversationTopic)) {
      throw new OperationError("unprocessable", "These topics do not go over PubNub here. Listen at /api/events.");
    }
    await authorizeTopics(platform, principal, topics);

    const { userId } = principal;
    const channels = topics.map((topic) => channelFor(tenantId, topic));
    const resources = { channels: Object.fromEntries(channels.map((channel) => [channel, { read: true }])) };
    const client = await pubnubClient(platform);
    const granted = await client.grantToken({ ttl: TOKEN_MINUTES, authorized_uuid: userId, resources }).catch(() => {
      throw new OperationError(
        "unprocessable",
        "PubNub granted no token. Listen at /api/events, and tell the operator.",
      );
    });
    return { subscribeKey, token: granted, userId, channels, ...pubnubAddress(platform) };
  },
});

export const eventOperations = [token];
