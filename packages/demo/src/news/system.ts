import { Hono } from "hono";
import { html } from "hono/html";
import { z } from "zod";
import { collection, type Collection, type Company } from "../store.ts";
import { defineEvent, randomId, table, type DemoSystem, type Env } from "../system.ts";

type Story = { id: string; title: string; summary: string; at: number };

const SEEDED: [title: string, summary: string][] = [
  [
    "Library's late books come home after 40 years",
    "A box of 31 novels was found in an attic. The fine has been waived.",
  ],
  ["Night trains return to the coast line", "Sleeper services will run three times a week from the spring."],
  ["Bakers & brewers share a record wheat harvest", "A dry August lifted yields by 12% on last year."],
  ["Students' weather balloon reaches 35 km", "Its camera landed in a sheep field, with 900 pictures intact."],
  [
    "Otters are back in the city river",
    "A family of five has been filmed under the old bridge, the first in sixty years.",
  ],
];

const stories = (company: Company): Collection<Story> => collection(company, "news.story");
const newestFirst = async (company: Company): Promise<Story[]> => (await stories(company).list(30)).reverse();
const escaped = (text: string): string => String(html`${text}`);

function toItem({ id, title, summary, at }: Story): string {
  const fields = {
    title,
    link: `https://news.example/stories/${id}`,
    guid: `https://news.example/stories/${id}`,
    description: `<p>${escaped(summary)}</p>`,
    pubDate: new Date(at).toUTCString(),
  };
  return `<item>${Object.entries(fields)
    .map(([name, text]) => `<${name}>${escaped(text)}</${name}>`)
    .join("")}</item>`;
}

const routes = new Hono<Env>().get("/rss.xml", async (c) => {
  const all = await newestFirst(c.env.company);
  const etag = `"${all[0]?.id}"`;
  if (c.req.header("if-none-match") === etag) return c.body(null, 304);
  const channel = `<title>The Demo Gazette (made-up news)</title><link>https://news.example</link>${all.map(toItem).join("")}`;
  const body = `<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel>${channel}</channel></rss>`;
  return c.body(body, 200, { "content-type": "application/rss+xml", etag });
});

const breakNews = defineEvent({
  name: "breakNews",
  title: "Publish a headline",
  description: "A new top story appears in the demo's news feed.",
  polledApp: "feeds",
  input: z.object({
    title: z.string().trim().min(1).max(200).default("Town's lighthouse shines again").meta({ title: "Headline" }),
  }),
  async fire(company, { title }) {
    await stories(company).put({
      id: randomId("", 8),
      title,
      summary: "More details are expected later today.",
      at: Date.now(),
    });
    return { summary: `The top story is now "${title}".` };
  },
});

export const news: DemoSystem = {
  name: "feeds",
  title: "News",
  routes,
  seed: (company) =>
    stories(company).put(
      ...SEEDED.map(([title, summary], index) => ({
        id: String(index + 1),
        title,
        summary,
        at: Date.now() - (9 - index) * 3_600_000,
      })),
    ),
  connections: (_company, { base }) => [{ app: "feeds", name: "Demo news", config: { newsUrl: `${base}/rss.xml` } }],
  tables: async (company) => [
    table(
      "Stories",
      ["Headline", "Summary"],
      (await newestFirst(company)).map(({ title, summary }) => [title, summary]),
    ),
  ],
  events: [breakNews],
};
