import { z } from "zod";
import {
  errorDetail,
  jsonApi,
  retryAfterMs,
  secret,
  serviceAddress,
  StepError,
  type ClientContext,
  type JsonApi,
  type JsonReply,
} from "../kit/index.ts";

export const gmailConfig = z.object({
  clientId: z.string().trim().min(1).meta({ title: "Client ID", description: "Of an OAuth client in Google Cloud." }),
  clientSecret: secret("Client secret"),
  apiUrl: serviceAddress("https://www.googleapis.com"),
  authorizeUrl: serviceAddress("https://accounts.google.com/o/oauth2/v2/auth", "Sign-in address"),
  tokenUrl: serviceAddress("https://oauth2.googleapis.com/token", "Token address"),
});

const throttled = z.object({
  error: z.object({ errors: z.tuple([z.object({ reason: z.enum(["rateLimitExceeded", "userRateLimitExceeded"]) })]) }),
});

/** Gmail also throttles with a 403. */
function classify({ status, headers, body }: JsonReply): StepError | undefined {
  if (status !== 403 || !throttled.safeParse(body).success) return undefined;
  const wait = { retryAfterMs: retryAfterMs(headers.get("retry-after")) };
  return new StepError("not-applied", `Gmail is limiting this account: ${errorDetail(body)}`, wait);
}

export function createGmailClient({ config, fetch, token }: ClientContext<z.output<typeof gmailConfig>>): JsonApi {
  const headers = async (): Promise<Record<string, string>> => ({
    authorization: `Bearer ${(await token()).accessToken}`,
  });
  return jsonApi({ service: "Gmail", fetch, baseUrl: config.apiUrl, headers, classify });
}
