import { isJsonObject, type Json } from "@heddle/language/values/json";
import { z } from "zod";
import { collectPages, MAX_PAGES, MAX_REPLY_BYTES, nextLink, StepError } from "../../kit/index.ts";
import type { HttpResult } from "./exchange.ts";

export const pagingInput = z
  .object({
    items: z
      .string()
      .meta({
        title: "Items are at",
        description: "A path in the reply, such as data.rows. Leave out if the reply is the list.",
      })
      .optional(),
    next: z
      .string()
      .meta({
        title: "Next is at",
        description: "The path of the next cursor or address. Leave out to follow the Link header.",
      })
      .optional(),
    cursorParam: z
      .string()
      .meta({ title: "Cursor parameter", description: "The query parameter that takes the cursor." })
      .optional(),
    pageParam: z
      .string()
      .meta({ title: "Page parameter", description: "Counts pages from 1, until one is empty." })
      .optional(),
    offsetParam: z
      .string()
      .meta({ title: "Offset parameter", description: "Counts items from 0, until a page is empty." })
      .optional(),
    maxPages: z
      .int()
      .min(1)
      .max(MAX_PAGES)
      .default(100)
      .meta({ title: "Most pages", description: "A longer list fails the step." }),
  })
  .meta({ title: "Paging", description: "Reads every page, and gives all the items as the body.", "x-advanced": true });

type Paging = z.output<typeof pagingInput>;
type Reply = HttpResult & { size: number };

function valueAt(body: Json, path = ""): Json | undefined {
  // A name such as @odata.nextLink holds a dot of its own.
  if (isJsonObject(body) && Object.hasOwn(body, path)) return body[path];
  let value: Json | undefined = body;
  for (const key of path.split(".").filter(Boolean))
    value = isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

function itemsOf(reply: Reply, path: string | undefined): Json[] {
  const items = reply.body === null ? [] : valueAt(reply.body, path);
  if (Array.isArray(items)) return items;
  if (items === null) return [];
  const fields = isJsonObject(reply.body) ? ` Its fields are ${Object.keys(reply.body).join(", ")}.` : "";
  throw new StepError(
    "refused",
    `The reply has no list at ${path ? `"${path}"` : "its top"}. Set paging.items.${fields}`,
  );
}

function cursorOf(reply: Reply, paging: Paging): string | undefined {
  const cursor = paging.next ? valueAt(reply.body, paging.next) : nextLink(reply.headers.link);
  if (cursor === undefined || cursor === null || cursor === false) return undefined;
  if (typeof cursor === "object")
    throw new StepError("refused", `"${paging.next}" is not a cursor or an address. Set paging.next.`);
  return String(cursor);
}

function pageAddress(first: URL, current: URL, cursor: string, parameter: string | undefined): URL {
  if (parameter) {
    const url = new URL(first);
    url.searchParams.set(parameter, cursor);
    return url;
  }
  const url = /^(https?:)?[/?]/i.test(cursor) ? URL.parse(cursor, current.href) : null;
  if (!url) throw new StepError("refused", `The cursor "${cursor}" is not an address. Set paging.cursorParam.`);
  if (url.origin !== first.origin) throw new StepError("refused", `The next page is on another host, ${url.host}.`);
  return url;
}

export async function readAllPages(
  first: URL,
  paging: Paging,
  read: (url: URL) => Promise<Reply>,
): Promise<HttpResult> {
  const counter = paging.pageParam ?? paging.offsetParam;
  let position = Number((counter && first.searchParams.get(counter)) ?? (paging.pageParam ? 1 : 0));
  let url = first;
  let last: Reply | undefined;
  let size = 0;
  // Counting needs one more, empty, page to see that the list has ended.
  const body = await collectPages(
    { service: first.host, maxPages: paging.maxPages + (counter ? 1 : 0) },
    async (cursor) => {
      if (cursor !== undefined) url = pageAddress(first, url, cursor, counter ?? paging.cursorParam);
      last = await read(new URL(url));
      size += last.size;
      if (size > MAX_REPLY_BYTES) {
        throw new StepError(
          "refused",
          `The pages from ${first.host} are over the limit of ${MAX_REPLY_BYTES / 2 ** 20} MB. Narrow the request.`,
        );
      }
      const items = itemsOf(last, paging.items);
      if (!counter) return { items, next: cursorOf(last, paging) };
      position += paging.pageParam ? 1 : items.length;
      return { items, next: items.length ? String(position) : undefined };
    },
  );
  return { status: last!.status, headers: last!.headers, body };
}
