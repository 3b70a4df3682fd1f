import { createHmac, timingSafeEqual } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, rmSync, existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { newId, newToken } from "../kernel/ids.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";

/** Signs session cookies. It is kept apart from the database, so a dump's session tokens are of no use. */
export const authSecret = perPlatform(({ settings }): string => {
  if (settings.authSecret) return settings.authSecret;
  const file = join(settings.dataDir, "keys", "auth-secret");
  if (!existsSync(file)) createOnce(file, newToken());
  return readFileSync(file, "utf8").trim();
});

/** The value of a cookie that better-auth signed. Reading it here spares most requests that library. */
export function readSignedCookie(platform: Platform, cookie = ""): string | undefined {
  const [value = "", signature = ""] = cookie.split(".");
  const expected = createHmac("sha256", authSecret(platform)).update(value).digest();
  const given = Buffer.from(signature, "base64");
  return given.length === expected.length && timingSafeEqual(given, expected) ? value : undefined;
}

/** Linking is atomic and never replaces, so processes that start together agree on one whole secret. */
function createOnce(file: string, content: string): void {
  const draft = `${file}.${newId("new")}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    rmSync(draft);
  }
}
