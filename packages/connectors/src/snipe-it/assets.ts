import type { LookupOption } from "@heddle/language";
import { z } from "zod";
import { listLookup, type JsonApi } from "../kit/index.ts";
import { listAll, wireText } from "./client.ts";

export const assetOutput = z.object({
  id: z.int().meta({ title: "Asset id" }),
  tag: z.string().meta({ title: "Asset tag" }),
  model: z.string().meta({ title: "Model" }),
  serial: z.string().meta({ title: "Serial number" }),
});

export const wireAsset = z.object({
  id: z.int(),
  asset_tag: wireText,
  serial: wireText.catch(""),
  model: z.object({ name: wireText }).nullish(),
  assigned_to: z.object({ id: z.int(), type: z.string() }).nullish(),
});

export function toAsset({ id, asset_tag, model, serial }: z.output<typeof wireAsset>): z.output<typeof assetOutput> {
  return { id, tag: asset_tag, model: model?.name ?? "", serial };
}

export async function listCategories(snipeIt: JsonApi, signal: AbortSignal): Promise<LookupOption[]> {
  const row = z.object({ id: z.int(), name: wireText });
  // A row's own `category_type` is in the language of the token's user, so the server does the filtering.
  const categories = await listAll(snipeIt, "/categories", row, { signal, query: { category_type: "asset" } });
  return categories.map(({ id, name }) => ({ id: String(id), name }));
}

export const categoryLookup = listLookup("category", "Asset category", listCategories);
