import { setMaxListeners } from "node:events";
import { perPlatform, type Platform } from "@heddle/platform";

const controllerFor = perPlatform(() => {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
});

/** Aborted when the server begins to stop, so that streams and held requests can end. */
export function shutdownSignal(platform: Platform): AbortSignal {
  return controllerFor(platform).signal;
}

export function announceShutdown(platform: Platform): void {
  controllerFor(platform).abort();
}
