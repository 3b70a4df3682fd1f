import { hash } from "node:crypto";
import { z } from "zod";
import { defineTrigger } from "../kit/index.ts";
import { fetchFeed, urlInput, type FeedsClient } from "./client.ts";
import { itemOutput } from "./items.ts";

/** Feeds date items loosely, but one this much older than the workflow is an old one that has resurfaced. */
const STALE_MS = 2 * 24 * 60 * 60 * 1000;

export const newItem = defineTrigger({
  name: "newItem",
  title: "New feed item",
  description: "When an RSS or Atom feed has a new item, such as a blog post, a news article or a release.",
  summary: "{url} has a new item",
  delivery: "poll",
  everyMs: 5 * 60_000,
  input: z.object({ url: urlInput }),
  output: z.object({ item: itemOutput }),
  async poll(feeds: FeedsClient, { url }, memory, signal) {
    const state = (await memory.get(["feed"])).get("feed") as { etag?: string } | undefined;
    const { items, etag } = await fetchFeed(feeds, url, signal, state?.etag);
    memory.set("feed", { etag });

    const events = items.map((item) => ({ key: hash("sha256", item.id, "base64url"), data: { item } }));
    const seen = await memory.get(events.map(({ key }) => key));
    const unseen = events.filter(({ key }) => !seen.has(key));
    for (const { key } of unseen) memory.set(key, true);

    // What the first poll finds was there already, unless its date says otherwise.
    const isNew = (publishedAt: number): boolean =>
      state ? !(publishedAt < memory.since - STALE_MS) : publishedAt >= memory.since && publishedAt <= Date.now();
    return unseen.filter(({ data }) => isNew(Date.parse(data.item.publishedAt ?? ""))).reverse();
  },
});
