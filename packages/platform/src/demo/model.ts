import { createModel } from "@heddle/builder/models/create-model";
import type { Model } from "@heddle/builder/models/model";
import { guardFor } from "../connections/guard.ts";
import type { Platform } from "../kernel/platform.ts";
import { openCompany } from "./companies.ts";
import { DEMO_HOST } from "./servers.ts";

/** For AI steps while no model is configured. It withdraws once anything real is connected, which its answers could harm. */
export async function demoModel(platform: Platform, tenantId: string): Promise<Model | null> {
  if (await platform.db.tenant(tenantId, (tx) => tx.connection.count({ where: { demo: false } }))) return null;
  const model = await openCompany(platform, tenantId, async (company) => {
    const { modelKey } = await import("@heddle/demo");
    const baseUrl = `http://${DEMO_HOST}/${company.id}/ai/v1`;
    return createModel({
      provider: "compatible",
      model: "stand-in",
      baseUrl,
      apiKey: modelKey(company),
      fetch: guardFor(platform).fetch,
    });
  });
  return model ?? null;
}
