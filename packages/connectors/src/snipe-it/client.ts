import { decodeHTML } from "entities/decode";
import { z } from "zod";
import {
  collectPages,
  expectReply,
  jsonApi,
  secret,
  StepError,
  webAddress,
  type ClientContext,
  type JsonApi,
  type JsonCall,
  type JsonReply,
} from "../kit/index.ts";

export const SERVICE = "Snipe-IT";

export const snipeItConfig = z.object({
  url: webAddress().meta({ title: "Snipe-IT address", description: "Such as https://acme.snipe-it.io." }),
  apiToken: secret("API token", "From Manage API Keys in your account menu."),
});

/** Snipe-IT sends every text HTML-escaped. */
export const wireText = z.string().transform((text) => decodeHTML(text));

const failure = z.object({
  status: z.literal("error"),
  messages: z
    .union([z.string(), z.record(z.string(), z.union([z.string(), z.array(z.string())]))])
    .catch("no reason given"),
});

/** Its failures come with a 200. */
function classify({ status, body }: JsonReply): StepError | undefined {
  const messages = status === 200 ? failure.safeParse(body).data?.messages : undefined;
  if (messages === undefined) return undefined;
  const text = typeof messages === "string" ? messages : Object.values(messages).flat().join(" ");
  return new StepError("refused", `${SERVICE} refused: ${decodeHTML(text)}`);
}

export function createSnipeItClient({ config, fetch }: ClientContext<z.output<typeof snipeItConfig>>): JsonApi {
  const baseUrl = `${config.url.replace(/(\/api\/v1)?\/*$/, "")}/api/v1`;
  return jsonApi({
    service: SERVICE,
    fetch,
    baseUrl,
    headers: { authorization: `Bearer ${config.apiToken}` },
    classify,
  });
}

export function listAll<Row extends z.ZodType>(
  snipeIt: JsonApi,
  path: string,
  row: Row,
  { signal, query }: JsonCall,
): Promise<z.output<Row>[]> {
  const page = z.object({ total: z.number(), rows: z.array(row) });
  return collectPages({ service: SERVICE }, async (offset = "0") => {
    const body = await snipeIt.get(path, { signal, query: { ...query, sort: "id", order: "asc", limit: 500, offset } });
    const { total, rows } = expectReply(SERVICE, page, body);
    const next = Number(offset) + rows.length;
    return { items: rows, next: next < total ? String(next) : null };
  });
}
