import { z } from "zod";
import { decodeText, statusError, toStepError, webAddress, type ClientContext } from "../kit/index.ts";
import { parseItems, type Feed } from "./items.ts";

export const feedsConfig = z.object({
  newsUrl: webAddress()
    .default("https://feeds.bbci.co.uk/news/rss.xml")
    .meta({ title: "News feed", description: "Where the top headlines come from." }),
});

export type FeedsClient = ClientContext<z.output<typeof feedsConfig>>;

export const urlInput = webAddress().meta({
  title: "Feed address",
  description: "Of an RSS or Atom feed.",
  "x-sink": "url",
  "x-role": "place",
});

const ACCEPT = "application/rss+xml, application/atom+xml, application/feed+json, application/xml, */*;q=0.5";

/** XML names its own character set when the header does not. */
function decodeFeed(bytes: Uint8Array, contentType: string): string {
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(
    Buffer.from(bytes.subarray(0, 200)).toString("latin1"),
  )?.[1];
  return decodeText(bytes, `${contentType}; charset=${declared ?? "utf-8"}`);
}

/** With the `etag` of an earlier read, an unchanged feed has no items. */
export async function fetchFeed(
  { fetch }: FeedsClient,
  url: string,
  signal: AbortSignal,
  etag?: string,
): Promise<Feed & { etag: string | undefined }> {
  const service = `The feed at ${new URL(url).host}`;
  try {
    const response = await fetch(url, { signal, headers: { accept: ACCEPT, ...(etag && { "if-none-match": etag }) } });
    const bytes = await response.bytes();
    if (etag && response.status === 304) return { title: "", items: [], etag };
    if (!response.ok) throw statusError(service, response.status, "", response.headers.get("retry-after"));
    const feed = await parseItems(decodeFeed(bytes, response.headers.get("content-type") ?? ""), url);
    return { ...feed, etag: response.headers.get("etag") ?? undefined };
  } catch (error) {
    throw toStepError(service, error);
  }
}
