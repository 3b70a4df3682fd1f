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

type Entry = { id?: string; title?: string; link?: string; summary?: string; date?: string };

type AtomText = { value?: string; type?: string } | undefined;

/** With all text made plain. */
function entriesOf(
  { format, feed }: AnyFeed,
  fromHtml: (html?: string) => string,
): { title?: string; entries?: Entry[] } {
  if (format === "atom") {
    const titleOf = (text: AtomText): string | undefined =>
      text?.type?.endsWith("html") ? fromHtml(text.value) : text?.value;
    // A body with no type is meant to be plain, and is often HTML.
    const bodyOf = (text: AtomText): string | undefined => (text?.type === "text" ? text.value : fromHtml(text?.value));
    const entries = feed.entries?.map((entry) => ({
      id: entry.id,
      title: titleOf(entry.title),
      link: entry.links?.find(({ rel = "alternate" }) => rel === "alternate")?.href,
      summary: bodyOf(entry.summary ?? entry.content),
      date: entry.published ?? entry.updated,
    }));
    return { title: titleOf(feed.title), entries };
  }
  if (format === "json") {
    const entries = feed.items?.map((item) => ({
      ...item,
      link: item.url,
      summary: item.summary ?? item.content_text ?? fromHtml(item.content_html),
      date: item.date_published,
    }));
    return { title: feed.title, entries };
  }
  const entries = feed.items?.map((item) => ({
    id: "guid" in item ? item.guid?.value : undefined,
    title: item.title,
    link: item.link,
    summary: fromHtml(item.description ?? item.content?.encoded),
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

  const { title = "", entries = [] } = entriesOf(parsed, (html = "") => toText(html));
  const items = new Map<string, Item>();
  for (const entry of entries) {
    const summary = entry.summary?.trim() ?? "";
    const id = entry.id || entry.link || hash("sha256", `${entry.title}\n${summary}`);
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
