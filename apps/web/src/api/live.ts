import { stringifyJson } from "@heddle/language/values/json";
import type { QueryKey } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { queryClient } from "./cache";
import type { LiveEvent } from "./live-hub";
import { overPubNub, overServerEvents } from "./live-transports";
import { useSession } from "./session";

const REFRESH_GAP_MS = 250;

/** Events are hints. One of type `catch-up` follows each connection or gap: fetch again from the API. */
function useLiveEvents(topics: string[], onEvent: (event: LiveEvent) => void): void {
  const transport = useSession().live;
  const handle = useEffectEvent(onEvent);
  const joined = topics.join(",");
  useEffect(() => {
    if (!joined) return;
    // PubNub carries conversations only.
    const groups = Map.groupBy(joined.split(","), (topic) =>
      transport === "pubnub" && topic.startsWith("conversation:") ? overPubNub : overServerEvents,
    );
    const stops = [...groups].map(([subscribe, group]) => subscribe(group, (event) => handle(event)));
    return () => stops.forEach((stop) => stop());
  }, [transport, joined]);
}

const refreshing = new Map<string, { again: boolean }>();

/** One fetch at a time, and always one after the last hint, however many arrive. */
async function refreshSoon(queryKey: QueryKey): Promise<void> {
  const key = stringifyJson(queryKey);
  const running = refreshing.get(key);
  if (running) {
    running.again = true;
    return;
  }
  const state = { again: true };
  refreshing.set(key, state);
  while (state.again) {
    const started = performance.now();
    // A fetch that began before the hint may hold older data, so another follows it.
    state.again = queryClient.isFetching({ queryKey, exact: true }) > 0;
    await queryClient.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
    // A slow query is asked less often.
    await new Promise((resolve) => setTimeout(resolve, Math.max(REFRESH_GAP_MS, performance.now() - started)));
  }
  refreshing.delete(key);
}

export function useLiveRefresh(topics: string[], queryKey: QueryKey): void {
  useLiveEvents(topics, () => void refreshSoon(queryKey));
}
