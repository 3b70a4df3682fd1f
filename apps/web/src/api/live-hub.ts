import { parseJson } from "@heddle/language/values/json";
import { tab } from "./request";

export type LiveEvent = { topic: string; type: string; data?: unknown };

export type Stream = {
  topics: string[];
  onEvent(event: LiveEvent): void;
  /** Called on every connection, the first included. */
  onOpen(): void;
  /** Called when it has given up, and must be opened anew. */
  onLost(): void;
};

type Transport = "sse" | "pubnub";
type Listener = { topics: string[]; onEvent(event: LiveEvent): void; caughtUp: boolean };

const RETRY_MS = 2000;

const listeners = new Set<Listener>();
let transport: Transport = "sse";
let current: { topics: string[]; open: boolean; close(): void } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function openEventSource({ topics, onEvent, onOpen, onLost }: Stream): () => void {
  const query = new URLSearchParams({ topics: topics.join(","), workspace: tab.workspaceId! });
  const source = new EventSource(`/api/events?${query}`);
  source.onopen = onOpen;
  source.onmessage = (message) => onEvent(parseJson(message.data) as LiveEvent);
  source.onerror = onLost;
  return () => source.close();
}

function openPubNubLazily(stream: Stream): () => void {
  const opened = import("./live-pubnub").then((module) => module.openPubNub(stream)).catch(stream.onLost);
  return () => void opened.then((close) => close?.());
}

function catchUp(): void {
  for (const listener of listeners) {
    if (listener.caughtUp || !listener.topics.every((topic) => current?.topics.includes(topic))) continue;
    listener.caughtUp = true;
    for (const topic of listener.topics) listener.onEvent({ topic, type: "catch-up" });
  }
}

function disconnect(): void {
  current?.close();
  current = undefined;
  for (const listener of listeners) listener.caughtUp = false;
}

/** A tab holds one stream for all its topics, and none while hidden: browsers allow six connections to a host. */
function connect(): void {
  const topics = document.hidden ? [] : [...new Set([...listeners].flatMap((listener) => listener.topics))].toSorted();
  if (current?.topics.join() === topics.join()) return current.open ? catchUp() : undefined;
  disconnect();
  if (topics.length === 0) return;
  const connection = { topics, open: false, close: (): void => undefined };
  current = connection;
  connection.close = (transport === "pubnub" ? openPubNubLazily : openEventSource)({
    topics,
    onEvent(event) {
      for (const listener of listeners) if (listener.topics.includes(event.topic)) listener.onEvent(event);
    },
    onOpen() {
      connection.open = true;
      for (const listener of listeners) listener.caughtUp = false;
      catchUp();
    },
    onLost() {
      if (current !== connection) return;
      disconnect();
      connectAfter(RETRY_MS);
    },
  });
}

function connectAfter(ms: number): void {
  clearTimeout(timer);
  timer = setTimeout(connect, ms);
}

export function subscribe(via: Transport, topics: string[], onEvent: Listener["onEvent"]): () => void {
  const listener = { topics, onEvent, caughtUp: false };
  transport = via;
  listeners.add(listener);
  document.addEventListener("visibilitychange", connect);
  // The parts of a page subscribe within moments of each other.
  connectAfter(30);
  return () => {
    listeners.delete(listener);
    connectAfter(30);
  };
}
