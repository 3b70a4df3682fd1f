import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const DIST = path.join(ROOT, "dist");

/** Lists the sources that a bundle was made from, and when. */
export const inputsFile = (name) => path.join(DIST, `${name}.inputs.json`);
