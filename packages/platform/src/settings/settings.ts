import { resolve } from "node:path";
import type { z } from "zod";
import { fields } from "./fields.ts";

type Values = { [Name in keyof typeof fields]: z.output<(typeof fields)[Name]["schema"]> };

export type Settings = Omit<Values, "publicUrl"> & { publicUrl: string };

export class SettingsError extends Error {}

const SET_TOGETHER = [
  ["s3Url", "s3AccessKeyId", "s3SecretAccessKey"],
  ["oidcIssuer", "oidcClientId", "oidcClientSecret"],
  ["pubnubPublishKey", "pubnubSubscribeKey", "pubnubSecretKey"],
] as const;

/** Reads and validates every setting, and reports all that is wrong at once. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const problems: string[] = [];
  const entries = Object.entries(fields).map(([name, { variable, schema }]) => {
    const given = env[variable]?.trim() || undefined;
    const result = schema.safeParse(given);
    if (!result.success) {
      problems.push(given ? `${variable} is not valid: ${result.error.issues[0]?.message}.` : `Set ${variable}.`);
    }
    return [name, result.data];
  });
  const values = Object.fromEntries(entries) as Values;

  for (const group of SET_TOGETHER) {
    const given = group.filter((name) => values[name]).length;
    if (given > 0 && given < group.length) {
      problems.push(`Set all of ${group.map((name) => fields[name].variable).join(", ")}, or none of them.`);
    }
  }
  if (problems.length > 0) throw new SettingsError(problems.join(" "));

  const publicUrl = new URL(values.publicUrl ?? listeningUrl(values.host, values.port)).origin;
  return { ...values, dataDir: resolve(values.dataDir), publicUrl };
}

export function listeningUrl(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://localhost:${port}`;
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}
