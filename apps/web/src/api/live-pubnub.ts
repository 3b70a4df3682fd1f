import PubNub from "pubnub";
import type { LiveEvent, Stream } from "./live-hub";
import { api } from "./operations";

const { PNConnectedCategory, PNReconnectedCategory, PNRequestMessageCountExceededCategory } = PubNub.CATEGORIES;
const { PNAccessDeniedCategory, PNConnectionErrorCategory, PNDisconnectedUnexpectedlyCategory } = PubNub.CATEGORIES;

const MISSED_EVENTS: string[] = [PNConnectedCategory, PNReconnectedCategory, PNRequestMessageCountExceededCategory];
/** An expired token is among these: opening again fetches a new one. */
const GAVE_UP: string[] = [PNAccessDeniedCategory, PNConnectionErrorCategory, PNDisconnectedUnexpectedlyCategory];

export async function openPubNub({ topics, onEvent, onOpen, onLost }: Stream): Promise<() => void> {
  const { subscribeKey, token, userId, origin, ssl, channels } = await api("events.token", { topics });
  const client = new PubNub({
    subscribeKey,
    userId,
    ...(origin && { origin, ssl }),
    suppressLeaveEvents: true,
    requestMessageCountThreshold: 100,
  });
  client.setToken(token);
  client.addListener({
    message: ({ message }) => onEvent(message as LiveEvent),
    status({ category }) {
      if (MISSED_EVENTS.includes(category)) onOpen();
      else if (GAVE_UP.includes(category)) onLost();
    },
  });
  client.subscribe({ channels });
  return () => client.destroy(true);
}
