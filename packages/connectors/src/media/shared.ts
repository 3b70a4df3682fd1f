import { z } from "zod";
import { errorDetail, type HostServices, statusError, StepError, toStepError, tryParseReply } from "../kit/index.ts";

export const MAX_MEDIA_BYTES = 100 * 1024 * 1024;
export const GENERATION_TIMEOUT_MS = 5 * 60_000;

export const mediaFile = z.object({
  url: z
    .string()
    .meta({ title: "Link", description: "A signed address that anyone who has it can open.", format: "uri" }),
  mediaType: z.string(),
});

export type MediaClient<Api> = { api: Api; model: string; files: HostServices["files"] };

export async function storeMedia(
  files: HostServices["files"],
  name: string,
  mediaType: string,
  base64: string,
): Promise<z.input<typeof mediaFile>> {
  return { ...(await files.save({ name, mediaType, bytes: Buffer.from(base64, "base64") })), mediaType };
}

/** For the `.catch` of an SDK's call. */
export function failureOf(service: string): (error: unknown) => never {
  return (error) => {
    throw toStepError(service, error);
  };
}

export function promptInput(description: string, maxLength: number): z.ZodString {
  return z.string().min(1).max(maxLength).meta({ title: "Prompt", description, "x-multiline": true });
}

export function modelSetting(title: string, standard: string): z.ZodDefault<z.ZodString> {
  return z
    .string()
    .regex(/^[\w.-]+$/)
    .default(standard)
    .meta({ title, "x-advanced": true });
}

/** Classifies failures before the SDK sees them, since the SDKs' own errors lose `Retry-After`. */
export function classifyingFetch(service: string, guarded: typeof fetch): typeof fetch {
  return async (input, init) => {
    const response = await guarded(input, init);
    if (response.ok) return response;
    const text = await response.text();
    const detail = errorDetail(tryParseReply(text) ?? text);
    // Running out of credit is a 429 too, and waiting does not mend it.
    if (text.includes('"insufficient_quota"')) throw new StepError("refused", `${service} refused: ${detail}`);
    throw statusError(service, response.status, detail, response.headers.get("retry-after"));
  };
}
