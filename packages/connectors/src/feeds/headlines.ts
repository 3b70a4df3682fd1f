import { z } from "zod";
import { defineStep, StepError } from "../kit/index.ts";
import { fetchFeed, type FeedsClient } from "./client.ts";
import { itemOutput } from "./items.ts";

export const headlines = defineStep({
  name: "headlines",
  title: "Get the top headlines",
  description: "Get today's top news stories, from the workspace's news feed.",
  summary: "Get the top headlines",
  effect: "read",
  input: z.object({ limit: z.int().min(1).default(5).meta({ title: "How many" }) }),
  output: z.object({
    top: itemOutput.meta({ title: "Top story" }),
    items: z.array(itemOutput).meta({ title: "Stories" }),
  }),
  async run(feeds: FeedsClient, { limit }, { signal }) {
    const { items } = await fetchFeed(feeds, feeds.config.newsUrl, signal);
    const [top] = items;
    if (!top) throw new StepError("not-applied", "The news feed has no stories just now.");
    return { top, items: items.slice(0, limit) };
  },
});
