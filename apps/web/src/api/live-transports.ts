import { parseJson } from "@heddle/language/values/json";
import { createHub, type LiveEvent, type Subscribe } from "./live-hub";
import { tab } from "./request";

export const overServerEvents: Subscribe = createHub(({ topics, onEvent, onOpen, onLost }) => {
  const query = new URLSearchParams({ topics: topics.join(","), workspace: tab.workspaceId! });
  const source = new EventSource(`/api/events?${query}`);
  source.onopen = onOpen;
  source.onmessage = (message) => onEvent(parseJson(message.data) as LiveEvent);
  source.onerror = onLost;
  return () => source.close();
});

export const overPubNub: Subscribe = createHub((stream) => {
  const opened = import("./live-pubnub").then((module) => module.openPubNub(stream)).catch(stream.onLost);
  return () => void opened.then((close) => close?.());
});
