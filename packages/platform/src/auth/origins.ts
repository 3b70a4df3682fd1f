import type { Settings } from "../settings/settings.ts";

export function isLoopbackName(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1]?)$/i.test(host);
}

/** A server behind a proxy listens on loopback too, so its public address counts as well. */
export function isLocalOnly({ host, publicUrl }: Pick<Settings, "host" | "publicUrl">): boolean {
  return isLoopbackName(host) && isLoopbackName(new URL(publicUrl).hostname);
}

/** Whether a page at `origin` is one of ours, for a request that was sent to `requestHost`. */
export function isOwnOrigin(settings: Settings, origin: string, requestHost: string | undefined): boolean {
  if (origin === settings.publicUrl) return true;
  const url = URL.parse(origin);
  if (!url || url.host !== requestHost) return false;
  if (settings.publicUrl.startsWith("https:") && url.protocol !== "https:") return false;
  // Any site can point its own name at 127.0.0.1.
  return !isLocalOnly(settings) || isLoopbackName(url.hostname);
}
