import type { LookupOption } from "@heddle/language";
import { z } from "zod";
import { listLookup } from "../kit/index.ts";
import { listAll, type GraphClient } from "./client.ts";

/** Graph knows products only by part number. These are the names that the commonest are sold under. */
const PRODUCT_NAMES: Record<string, string> = {
  O365_BUSINESS_ESSENTIALS: "Microsoft 365 Business Basic",
  O365_BUSINESS_PREMIUM: "Microsoft 365 Business Standard",
  SPB: "Microsoft 365 Business Premium",
  SPE_E3: "Microsoft 365 E3",
  SPE_E5: "Microsoft 365 E5",
  SPE_F1: "Microsoft 365 F3",
  STANDARDPACK: "Office 365 E1",
  ENTERPRISEPACK: "Office 365 E3",
  ENTERPRISEPREMIUM: "Office 365 E5",
  POWER_BI_PRO: "Power BI Pro",
  VISIOCLIENT: "Visio Plan 2",
};

const wireSku = z.object({
  skuId: z.string(),
  skuPartNumber: z.string(),
  consumedUnits: z.number(),
  prepaidUnits: z.object({ enabled: z.number() }),
});

export async function listLicenses(graph: GraphClient, signal: AbortSignal): Promise<LookupOption[]> {
  return (await listAll(graph, "/subscribedSkus", wireSku, signal)).map((sku) => ({
    id: sku.skuId,
    name: PRODUCT_NAMES[sku.skuPartNumber] ?? sku.skuPartNumber,
    detail: `${sku.prepaidUnits.enabled - sku.consumedUnits} of ${sku.prepaidUnits.enabled} free`,
  }));
}

export const licenseLookup = listLookup("license", "Microsoft 365 licence", listLicenses);
