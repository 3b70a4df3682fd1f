import { hash } from "node:crypto";
import type { AnyFeed } from "feedsmith";
import { z } from "zod";
import { StepError } from "../kit/index.ts";

export const itemOutput = z.object({
  id: z.string().meta({ title: "Item id" }),
  title: z.string().meta({ title: "Title" }),
  link: z.string().meta({ title: "Link", description: "Empty if the item has none." }),
  summary: z.string().meta({ title: "Summary", description: "As plain text." }),
  publishedAt: z.string().nullable().meta({ title: "Published", format: "date-time" }),
});

type Item = z.output<typeof itemOutput>;
export type Feed = { title: string; items: Item[] };

type Entry = { id?: string; title?: string; link?: string; html?: string; date?: string };

function entriesOf({ format, feed }: AnyFeed): { title?: string; entries?: Entry[] } {
  if (format === "atom") {
    const entries = feed.entries?.map((entry) => ({
      id: entry.id,
      title: entry.title?.value,
      link: entry.links?.find(({ rel = "alternate" }) => rel === "alternate")?.href,
      html: entry.summary?.value ?? entry.content?.value,
      date: entry.published ?? entry.updated,
    }));
    return { title: feed.title?.value, entries };
  }
  if (format === "json") {
    const entries = feed.items?.map((item) => ({
      ...item,
      link: item.url,
      html: item.summary ?? item.content_html ?? item.content_text,
      date: item.date_published,
    }));
    return { title: feed.title, entries };
  }
  const entries = feed.items?.map((item) => ({
    id: "guid" in item ? item.guid?.value : undefined,
    title: item.title,
    link: item.link,
    html: item.description ?? item.content?.encoded,
    date: ("pubDate" in item ? item.pubDate : undefined) ?? item.dc?.dates?.[0],
  }));
  return { title: feed.title, entries };
}

/** The items in the feed's own order, each once. */
export async function parseItems(text: string, feedUrl: string): Promise<Feed> {
  const [{ parseFeed }, { compile }] = await Promise.all([import("feedsmith"), import("html-to-text")]);
  let parsed: AnyFeed;
  try {
    parsed = parseFeed(text);
  } catch (cause) {
    throw new StepError(
      "refused",
      "That address does not give an RSS or Atom feed. Look for a feed link on the site.",
      { cause },
    );
  }
  const toText = compile({
    wordwrap: false,
    limits: { maxDepth: 50 },
    selectors: [
      { selector: "a", options: { ignoreHref: true } },
      { selector: "img", format: "skip" },
    ],
  });

  const { title = "", entries = [] } = entriesOf(parsed);
  const items = new Map<string, Item>();
  for (const entry of entries) {
    const id = entry.id || entry.link || hash("sha256", `${entry.title}\n${entry.html}`);
    const summary = toText(entry.html ?? "").trim();
    const time = Date.parse(entry.date ?? "");
    if (items.has(id)) continue;
    items.set(id, {
      id,
      title: entry.title ?? summary.slice(0, 100),
      link: (entry.link && URL.parse(entry.link, feedUrl)?.href) || "",
      summary,
      publishedAt: Number.isNaN(time) ? null : new Date(time).toISOString(),
    });
  }
  return { title, items: [...items.values()] };
}
