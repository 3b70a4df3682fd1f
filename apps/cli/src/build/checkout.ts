import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../../", import.meta.url));

/** An installed package comes built, and without its sources. */
export const isCheckout = existsSync(path.join(root, "turbo.json"));
