import { setTimeout as sleep } from "node:timers/promises";
import type PubNub from "pubnub";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import type { LiveEvent } from "./events.ts";

/** PubNub advises no more than 10 to 15 messages a second on a channel. */
const SPACING_MS = 100;

export function isConversationTopic(topic: string): boolean {
  return topic.startsWith("conversation:");
}

export function channelFor(tenantId: string, topic: string): string {
  return `${tenantId}-${topic.replace(":", "-")}`;
}

export function pubnubAddress({ settings }: Platform): { origin: string; ssl: boolean } {
  const { host, protocol } = new URL(settings.pubnubOrigin);
  return { origin: host, ssl: protocol === "https:" };
}

export const pubnubClient = perPlatform(async (platform): Promise<PubNub> => {
  const {
    pubnubPublishKey: publishKey,
    pubnubSubscribeKey: subscribeKey = "",
    pubnubSecretKey: secretKey,
  } = platform.settings;
  const { default: Client } = await import("pubnub");
  const client = new Client({ publishKey, subscribeKey, secretKey, userId: "heddle", ...pubnubAddress(platform) });
  platform.onClose(() => client.destroy(true));
  return client;
});

/** Only the hint leaves the server, never what was said. Of a burst, the first and the last are sent. */
export function forwardToPubNub(platform: Platform): void {
  const waiting = new Map<string, LiveEvent | undefined>();

  async function drain(channel: string): Promise<void> {
    for (let event = waiting.get(channel); event; event = waiting.get(channel)) {
      waiting.set(channel, undefined);
      try {
        const message = { topic: event.topic, type: event.type };
        await (await pubnubClient(platform)).publish({ channel, message, storeInHistory: false });
      } catch (error) {
        // The SDK's error holds the signed request, so only its words are logged.
        platform.log.warn({ reason: (error as Error).message }, "PubNub did not take a live event");
      }
      await sleep(SPACING_MS);
    }
    waiting.delete(channel);
  }

  platform.onClose(
    platform.events.onPublish((event, tenantId) => {
      if (!isConversationTopic(event.topic)) return;
      const channel = channelFor(tenantId, event.topic);
      const idle = !waiting.has(channel);
      waiting.set(channel, event);
      if (idle) void drain(channel);
    }),
  );
}
