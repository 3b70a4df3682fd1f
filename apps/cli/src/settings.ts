import type { Settings } from "@heddle/platform";
import { readSettings, SettingsError } from "@heddle/platform/settings/settings";
import { Failure } from "./failure.ts";

export function settingsFrom(overrides: Record<string, string>): Settings {
  try {
    return readSettings({ ...process.env, ...overrides });
  } catch (error) {
    throw error instanceof SettingsError ? new Failure(error.message) : error;
  }
}
