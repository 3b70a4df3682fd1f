export type LiveEvent = { topic: string; type: string; data?: unknown };

export type Stream = {
  topics: string[];
  onEvent(event: LiveEvent): void;
  /** Called on every connection, the first included. */
  onOpen(): void;
  /** Called when it has given up, and must be opened anew. */
  onLost(): void;
};

export type Subscribe = (topics: string[], onEvent: (event: LiveEvent) => void) => () => void;

type Listener = { topics: string[]; onEvent(event: LiveEvent): void; caughtUp: boolean };

const RETRY_MS = 2000;
/** The parts of a page subscribe within moments of each other. */
const GATHER_MS = 30;

/** Shares one stream among all of a tab's topics, and holds none while hidden: browsers allow six connections to a host. */
export function createHub(open: (stream: Stream) => () => void): Subscribe {
  const listeners = new Set<Listener>();
  let current: { topics: string[]; isOpen: boolean; close?(): void } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function catchUp(): void {
    for (const listener of listeners) {
      if (listener.caughtUp || !listener.topics.every((topic) => current?.topics.includes(topic))) continue;
      listener.caughtUp = true;
      for (const topic of listener.topics) listener.onEvent({ topic, type: "catch-up" });
    }
  }

  function disconnect(): void {
    current?.close?.();
    current = undefined;
  }

  function connect(): void {
    const topics = document.hidden ? [] : [...new Set([...listeners].flatMap((one) => one.topics))].toSorted();
    if (current?.topics.join() === topics.join()) return current.isOpen ? catchUp() : undefined;
    disconnect();
    if (topics.length === 0) return;
    const connection: typeof current = { topics, isOpen: false };
    current = connection;
    connection.close = open({
      topics,
      onEvent(event) {
        for (const listener of listeners) if (listener.topics.includes(event.topic)) listener.onEvent(event);
      },
      onOpen() {
        connection.isOpen = true;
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

  return (topics, onEvent) => {
    const listener = { topics, onEvent, caughtUp: false };
    listeners.add(listener);
    document.addEventListener("visibilitychange", connect);
    connectAfter(GATHER_MS);
    return () => {
      listeners.delete(listener);
      connectAfter(GATHER_MS);
    };
  };
}
