import { defineConnector } from "../kit/index.ts";
import { feedsConfig, fetchFeed, type FeedsClient } from "./client.ts";
import { headlines } from "./headlines.ts";
import { newItem } from "./new-item.ts";
import { read } from "./read.ts";

export const feeds = defineConnector({
  name: "feeds",
  title: "News and feeds",
  description: "Read the top headlines, or any RSS or Atom feed.",
  connection: "optional",
  config: feedsConfig,
  client: (context): FeedsClient => context,
  test: async (client: FeedsClient, signal) => `Read ${(await fetchFeed(client, client.config.newsUrl, signal)).title}`,
  steps: [read, headlines],
  triggers: [newItem],
});
