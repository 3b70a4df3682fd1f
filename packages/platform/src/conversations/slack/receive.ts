import { tryParseReply } from "@heddle/connectors/kit/index";
import { LRUCache } from "lru-cache";
import { perPlatform, type Platform } from "../../kernel/platform.ts";
import { OperationError } from "../../operations/error.ts";
import { callSlack, type SlackConnection } from "./api.ts";
import { escape } from "./blocks.ts";
import { pressEvent, takePress } from "./buttons.ts";
import { spokenEvent, takeMessage } from "./messages.ts";

type Place = { channel: string; user: string; thread_ts: string | undefined };

const refusedMessages = perPlatform(() => new LRUCache<string, true>({ max: 5000 }));

/**
 * Takes an event or a button press whose signature has been verified. A refusal is shown to the sender alone. Any other
 * failure is thrown, so that Slack sends the event again.
 */
export async function receiveSlack(platform: Platform, connection: SlackConnection, body: Uint8Array): Promise<void> {
  async function refuse(error: unknown, place: Place, messageTs?: string): Promise<void> {
    if (!(error instanceof OperationError) || error.status >= 500) throw error;
    if (messageTs !== undefined) {
      const key = `${connection.connectionId} ${place.channel} ${messageTs}`;
      if (refusedMessages(platform).has(key)) return;
      refusedMessages(platform).set(key, true);
    }
    await callSlack(platform, connection, (api) => api.chat.postEphemeral({ ...place, text: escape(error.message) }));
  }

  const text = new TextDecoder().decode(body);
  const isForm = text.startsWith("payload=");
  const payload = tryParseReply(isForm ? (new URLSearchParams(text).get("payload") ?? "") : text);
  const press = pressEvent.safeParse(payload).data;
  const spoken = spokenEvent.safeParse(payload).data;
  if (press) {
    const place = { channel: press.channel.id, user: press.user.id, thread_ts: press.message.thread_ts };
    await takePress(platform, connection, press).catch((error: unknown) => refuse(error, place));
  } else if (spoken) {
    const { channel, user, ts, thread_ts } = spoken.event;
    await takeMessage(platform, connection, spoken).catch((error: unknown) =>
      refuse(error, { channel, user, thread_ts }, ts),
    );
  }
}
