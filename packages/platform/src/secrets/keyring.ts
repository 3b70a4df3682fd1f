import { hash, hkdfSync, randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import type { Settings } from "../settings/settings.ts";

export type Key = { id: string; encrypting: Buffer; signing: Buffer };

function keyFile(settings: Settings): string {
  return join(settings.dataDir, "secret.key");
}

function deriveKey(material: string): Key {
  const derive = (purpose: string): Buffer => Buffer.from(hkdfSync("sha256", material, "heddle", purpose, 32));
  return { id: hash("sha256", derive("id")).slice(0, 8), encrypting: derive("encrypt"), signing: derive("sign") };
}

/** Writes a new key above `earlier` in a file of its own, so that no process ever reads half a key. */
function stageKeys(file: string, earlier: string): string {
  const staged = `${file}.${randomBytes(6).toString("hex")}`;
  writeFileSync(staged, `${randomBytes(32).toString("base64url")}\n${earlier}`, { mode: 0o600, flush: true });
  return staged;
}

export function createKeyIfMissing(settings: Settings): void {
  const file = keyFile(settings);
  if (settings.secretKeys.length > 0 || existsSync(file)) return;
  const staged = stageKeys(file, "");
  try {
    linkSync(staged, file);
  } catch (error) {
    // Another process started at the same moment, and its key stands.
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    rmSync(staged);
  }
}

export function addKey(settings: Settings): void {
  const file = keyFile(settings);
  renameSync(stageKeys(file, readFileSync(file, "utf8")), file);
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
