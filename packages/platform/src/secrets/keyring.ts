import { hash, hkdfSync } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { newToken } from "../kernel/ids.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import type { Settings } from "../settings/settings.ts";
import { createSecretFile, replaceSecretFile } from "./secret-file.ts";

export type Key = { id: string; encrypting: Buffer; signing: Buffer };

function keyFile(settings: Settings): string {
  return join(settings.dataDir, "secret.key");
}

function deriveKey(material: string): Key {
  const derive = (purpose: string): Buffer => Buffer.from(hkdfSync("sha256", material, "heddle", purpose, 32));
  return { id: hash("sha256", derive("id")).slice(0, 8), encrypting: derive("encrypt"), signing: derive("sign") };
}

export function createKeyIfMissing(settings: Settings): void {
  if (settings.secretKeys.length === 0) createSecretFile(keyFile(settings), `${newToken()}\n`);
}

export function addKey(settings: Settings): void {
  const file = keyFile(settings);
  replaceSecretFile(file, `${newToken()}\n${readFileSync(file, "utf8")}`);
}

const loaded = perPlatform(({ settings }) => ({ version: "", keys: settings.secretKeys.map(deriveKey) }));

/** The current key first. A rotation by another process is seen at once. */
export function keysOf(platform: Platform): [Key, ...Key[]] {
  const state = loaded(platform);
  if (platform.settings.secretKeys.length === 0) {
    const file = keyFile(platform.settings);
    const { ino, size } = statSync(file);
    if (state.version !== `${ino} ${size}`) {
      state.keys = readFileSync(file, "utf8").split(/\s+/).filter(Boolean).map(deriveKey);
      state.version = `${ino} ${size}`;
    }
  }
  return state.keys as [Key, ...Key[]];
}
