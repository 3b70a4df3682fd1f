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
  const row = z.object({ id: z.int(), name: wireText, category_type: z.string() });
  return (await listAll(snipeIt, "/categories", row, { signal }))
    .filter((category) => category.category_type.toLowerCase() === "asset")
    .map(({ id, name }) => ({ id: String(id), name }));
}

export const categoryLookup = listLookup("category", "Asset category", listCategories);
