import { createWorkspaceWithKey, readSettings } from "@heddle/platform";
import { startServer } from "../../src/server.ts";

// Run by the limits test in a process of its own, where memory can be capped and measured.
const { url, platform } = await startServer(readSettings(process.env));
const tokens = await Promise.all(
  ["Hostile", "Bystander"].map(async (name) => (await createWorkspaceWithKey(platform, name)).token),
);
process.on("message", () => process.send!({ peakMegabytes: process.resourceUsage().maxRSS / 1024 }));
process.on("disconnect", () => process.exit());
process.send!({ url, tokens });
