import type { Json } from "@heddle/language";
import { z } from "zod";
import { expectReply, urlPath, type JsonApi } from "../kit/index.ts";
import { SERVICE } from "./client.ts";

export const countryInput = z
  .string()
  .regex(/^[A-Z]{2}$/, "Give a two-letter country code, such as US")
  .meta({
    title: "Country",
    description: "Where the person works, as two letters, such as US. Microsoft needs it before a licence.",
    "x-role": "place",
  });

const wireUser = z.object({
  id: z.string(),
  userPrincipalName: z.string(),
  displayName: z.string(),
  usageLocation: z.string().nullish(),
  createdDateTime: z.string().nullish(),
  assignedLicenses: z.array(z.object({ skuId: z.string() })).default([]),
});

export type GraphUser = z.output<typeof wireUser>;

export function toUser(body: Json): GraphUser {
  return expectReply(SERVICE, wireUser, body);
}

export async function readUser(graph: JsonApi, reference: string, signal: AbortSignal): Promise<GraphUser | null> {
  const query = { $select: Object.keys(wireUser.shape).join(",") };
  const { status, body } = await graph.request("GET", urlPath`/users/${reference}`, { signal, query, allow: [404] });
  return status === 404 ? null : toUser(body);
}
