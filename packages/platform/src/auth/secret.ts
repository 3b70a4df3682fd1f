import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sameText } from "@heddle/connectors/kit/signatures";
import { newToken } from "../kernel/ids.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { createSecretFile } from "../secrets/secret-file.ts";

/** Signs session cookies. It is kept apart from the database, so a dump's session tokens are of no use. */
export const authSecret = perPlatform(({ settings }): string => {
  if (settings.authSecret) return settings.authSecret;
  const file = join(settings.dataDir, "keys", "auth-secret");
  createSecretFile(file, newToken());
  return readFileSync(file, "utf8").trim();
});

/** The value of a cookie that better-auth signed. Reading it here spares most requests that library. */
export function readSignedCookie(platform: Platform, cookie = ""): string | undefined {
  const [value = "", signature = ""] = cookie.split(".");
  const expected = createHmac("sha256", authSecret(platform)).update(value).digest("base64");
  return sameText(signature, expected) ? value : undefined;
}
