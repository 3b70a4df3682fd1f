import { z } from "zod";
import { defineStep, expectReply, pickOne, type JsonApi } from "../kit/index.ts";
import { assetOutput, listCategories, toAsset, wireAsset } from "./assets.ts";
import { SERVICE } from "./client.ts";

export const findAvailableAsset = defineStep({
  name: "findAvailableAsset",
  title: "Find an available asset",
  description:
    "Find a laptop, phone, monitor or other hardware in the inventory that is free and ready to deploy. Gives null if none is in stock.",
  summary: "Find a free asset in {category}",
  effect: "read",
  input: z.object({
    category: z
      .string()
      .min(1)
      .meta({ title: "Category", description: "Such as Laptops.", "x-ref": "snipeIt.category" }),
    search: z.string().optional().meta({ title: "Words to look for", description: "Such as a model's name." }),
  }),
  output: assetOutput.nullable(),
  async run(snipeIt: JsonApi, { category, search }, { signal }) {
    const { id } = pickOne("Snipe-IT category", await listCategories(snipeIt, signal), category);
    const query = { status: "RTD", category_id: id, search, sort: "id", order: "asc", limit: 20 };
    const { rows } = expectReply(
      SERVICE,
      z.object({ rows: z.array(wireAsset) }),
      await snipeIt.get("/hardware", { signal, query }),
    );
    const free = rows.find((asset) => !asset.assigned_to);
    return free ? toAsset(free) : null;
  },
});
