import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import { fetchFeed, urlInput, type FeedsClient } from "./client.ts";
import { itemOutput } from "./items.ts";

export const read = defineStep({
  name: "read",
  title: "Read a feed",
  description:
    "Get the items of an RSS or Atom feed, such as a blog's posts or a site's articles, in the feed's own order.",
  summary: "Read the feed {url}",
  effect: "read",
  input: z.object({ url: urlInput, limit: z.int().min(1).optional().meta({ title: "At most" }) }),
  output: z.object({
    title: z.string().meta({ title: "Feed title" }),
    items: z.array(itemOutput).meta({ title: "Items" }),
  }),
  async run(feeds: FeedsClient, { url, limit }, { signal }) {
    const { title, items } = await fetchFeed(feeds, url, signal);
    return { title, items: items.slice(0, limit) };
  },
});
