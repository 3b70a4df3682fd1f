import { StepError } from "./step-error.ts";

export const MAX_PAGES = 1000;
const MAX_PAGED_ITEMS = 100_000;

/** A missing or empty `next` ends the list. An empty page does not. */
export type Page<Item> = { items: Item[]; next?: string | null };

export type PagingOptions = {
  /** As messages name it: `Slack`. */
  service: string;
  /** How many items the caller asked for. Reaching it is success; reaching the limits below is a failure. */
  take?: number;
  maxPages?: number;
  maxItems?: number;
};

/** Every item of a paged list, once. `readPage` gets `undefined` for the first page. */
export async function collectPages<Item>(
  { service, take = Infinity, maxPages = MAX_PAGES, maxItems = MAX_PAGED_ITEMS }: PagingOptions,
  readPage: (cursor: string | undefined) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  const seen = new Set<string>();
  let cursor: string | undefined;
  for (;;) {
    const page = await readPage(cursor);
    for (const item of page.items) items.push(item);
    if (items.length >= take) return items.slice(0, take);
    if (items.length > maxItems) throw tooMuch(service, `${maxItems.toLocaleString("en")} items`);
    if (!page.next) return items;
    if (seen.has(page.next)) {
      throw new StepError("refused", `${service} gave the cursor "${page.next}" twice, so its list would never end.`);
    }
    cursor = page.next;
    if (seen.add(cursor).size >= maxPages) throw tooMuch(service, `${maxPages.toLocaleString("en")} pages`);
  }
}

function tooMuch(service: string, limit: string): StepError {
  return new StepError("refused", `${service} has more than the limit of ${limit}. Narrow the request.`);
}

/** The `rel="next"` address in a `Link` header. */
export function nextLink(header: string | null | undefined): string | undefined {
  for (const [, address, parameters] of (header ?? "").matchAll(/<([^<>]*)>([^<]*)/g)) {
    if (/\brel\s*=\s*(?:next\b|"(?:[^"]*\s)?next[\s"])/i.test(parameters!)) return address;
  }
  return undefined;
}
