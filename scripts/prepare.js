// npm runs no `prepack` for an install from a git URL, only `prepare`, with this variable set.
// Any other install leaves the build to the first start.
import { execFileSync } from "node:child_process";

if (process.env._PACOTE_NO_PREPARE_) execFileSync("npm", ["run", "build"], { stdio: "inherit" });
