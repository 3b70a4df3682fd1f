import { createPlatform } from "@heddle/platform/kernel/create-platform";
import type { Platform } from "@heddle/platform/kernel/platform";
import { rotateKey as rotate } from "@heddle/platform/secrets/rotate";
import { createWorkspaceWithKey } from "@heddle/platform/workspaces/create";
import { usageFailure } from "../failure.ts";
import { count, type OutputOptions, printJson } from "../output.ts";
import { serverSettings } from "../stack/beside-server.ts";

type Options = OutputOptions & { data: string };

async function withPlatform<Result>({ data }: Options, work: (platform: Platform) => Promise<Result>): Promise<Result> {
  const platform = await createPlatform(serverSettings(data));
  return work(platform).finally(() => platform.close());
}

export async function workspace(name: string, options: Options): Promise<void> {
  if (!name.trim()) throw usageFailure("Give the workspace a name.");
  const { tenantId, token } = await withPlatform(options, (platform) => createWorkspaceWithKey(platform, name.trim()));
  if (options.json) return printJson({ token, workspaceId: tenantId });
  console.log(`Made the workspace ${name}. Its API key, which is shown only now:\n${token}`);
}

export async function rotateKey(options: Options): Promise<void> {
  const result = await withPlatform(options, rotate);
  if (options.json) return printJson(result);
  console.log(`Encrypted ${count(result.secrets, "secret")} with the key ${result.keyId}.`);
}
