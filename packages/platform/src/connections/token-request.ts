import { errorDetail, jsonApi, type OAuthSettings, StepError, type Token } from "@heddle/connectors";
import { isJsonObject, type JsonObject } from "@heddle/language/values/json";
import type { Platform } from "../kernel/platform.ts";
import { scrubMessage, spellingsOf } from "../secrets/scrub.ts";
import { guardFor } from "./guard.ts";

export const TOKEN_TIMEOUT_MS = 15_000;
const RENEW_EARLY_MS = 60_000;

/** `renewAt` is a little before the token expires. A service that gives no lifetime says so with a 401. */
export type Tokens = Token & { refreshToken?: string; renewAt?: number };

/** The grant is gone for good, and only signing in again brings a new one. */
export class GrantRevoked extends StepError {}

function readTokens(body: JsonObject, previous: Tokens | undefined): Tokens {
  const {
    access_token: accessToken,
    refresh_token: refreshToken,
    expires_in: seconds,
    id_token: _identity,
    ...extra
  } = body;
  const lifetimeMs = Number(seconds) * 1000;
  return {
    accessToken: String(accessToken),
    refreshToken: typeof refreshToken === "string" ? refreshToken : previous?.refreshToken,
    renewAt: lifetimeMs > 0 ? Date.now() + lifetimeMs - Math.min(RENEW_EARLY_MS, lifetimeMs / 10) : undefined,
    extra: { ...previous?.extra, ...extra },
  };
}

export async function requestTokens(
  platform: Platform,
  oauth: OAuthSettings,
  grant: Record<string, string | undefined>,
  previous?: Tokens,
): Promise<Tokens> {
  const { clientId, clientSecret, tokenUrl, resource } = oauth;
  const service = `The sign-in service at ${new URL(tokenUrl).host}`;
  const basic =
    clientSecret &&
    oauth.clientAuth === "basic" &&
    btoa(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`);
  try {
    const body = await jsonApi({
      service,
      fetch: guardFor(platform).fetch,
      baseUrl: tokenUrl,
      classify({ status, body: reply }) {
        if (!isJsonObject(reply) || typeof reply.access_token === "string" || status === 429 || status >= 500)
          return undefined;
        const Failure = reply.error === "invalid_grant" ? GrantRevoked : StepError;
        return new Failure("refused", `${service} refused: ${errorDetail(reply)}`);
      },
    }).post("", {
      signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS),
      headers: basic ? { authorization: `Basic ${basic}` } : {},
      form: { ...grant, resource, ...(!basic && { client_id: clientId, client_secret: clientSecret }) },
    });
    if (!isJsonObject(body)) throw new StepError("refused", `${service} gave no token.`);
    return readTokens(body, previous);
  } catch (error) {
    if (!(error instanceof StepError)) throw error;
    const message = scrubMessage(
      error.message,
      spellingsOf([clientSecret ?? "", grant.refresh_token ?? ""], [clientId]),
    );
    if (error instanceof GrantRevoked) throw new GrantRevoked("refused", message);
    // Whatever became of this request, the step's own has not been sent.
    throw new StepError(error.outcome === "refused" ? "refused" : "not-applied", message, {
      retryAfterMs: error.retryAfterMs,
    });
  }
}

export function requestClientTokens(platform: Platform, oauth: OAuthSettings): Promise<Tokens> {
  return requestTokens(platform, oauth, {
    ...oauth.params,
    grant_type: "client_credentials",
    scope: oauth.scopes?.join(" ") || undefined,
  });
}
