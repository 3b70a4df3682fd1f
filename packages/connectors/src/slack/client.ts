import type { WebClient } from "@slack/web-api";
import { z } from "zod";
import { secret, serviceAddress, statusError, StepError, toStepError } from "../kit/index.ts";

export const slackConfig = z.object({
  botToken: secret("Bot token", "Starts with xoxb-. It is on your Slack app's OAuth & Permissions page."),
  signingSecret: secret(
    "Signing secret",
    "Lets Slack start workflows. It is on the Basic Information page.",
  ).optional(),
  apiUrl: serviceAddress("https://slack.com/api/"),
});

export type SlackConfig = z.output<typeof slackConfig>;

export type SlackClient = {
  signingSecret: string | undefined;
  /** Makes one call through Slack's SDK. It never retries, and every failure is a `StepError`. */
  call<Result>(signal: AbortSignal, request: (api: WebClient) => Promise<Result>): Promise<Result>;
};

/** Slack's documentation says of these that part of the call may have succeeded. */
const UNCERTAIN = new Set(["fatal_error", "internal_error", "request_timeout"]);
const PASSING = new Set(["ratelimited", "rate_limited", "service_unavailable"]);
const SIGNED_OUT = new Set(["not_authed", "invalid_auth", "token_expired", "token_revoked", "account_inactive"]);

const ADVICE: Record<string, string> = {
  channel_not_found: "There is no such channel. If it is private, invite the app to it first.",
  not_in_channel: "Invite the app to the channel first.",
  is_archived: "The channel is archived. Choose another, or restore it in Slack.",
  user_not_found: "There is no such person in Slack.",
  user_disabled: "That person's Slack account is deactivated.",
  no_text: "The message is empty.",
};

function refusal({ error: code = "", needed }: { error?: string; needed?: string }): StepError {
  // The SDK reports a reply that is not Slack's, such as a proxy's page, in the same way.
  if (!/^[a-z_]+$/.test(code)) return new StepError("unknown", "Slack's reply could not be read.");
  const unauthorized = SIGNED_OUT.has(code);
  const advice = unauthorized
    ? "Put a new bot token in the connection."
    : needed
      ? `Add the scope ${needed} to the Slack app, and reinstall it.`
      : ADVICE[code];
  const outcome = UNCERTAIN.has(code) ? "unknown" : PASSING.has(code) ? "not-applied" : "refused";
  return new StepError(outcome, `Slack answered ${code}. ${advice ?? ""}`.trim(), { unauthorized, cause: code });
}

/** Whether Slack refused with one of these codes. */
export function refusedWith(error: unknown, ...codes: string[]): boolean {
  return error instanceof StepError && typeof error.cause === "string" && codes.includes(error.cause);
}

/** For `.catch`: these codes are an answer, not a failure. */
export function nullOn(...codes: string[]): (error: unknown) => null {
  return (error) => {
    if (refusedWith(error, ...codes)) return null;
    throw error;
  };
}

export function createSlackClient(config: SlackConfig, guardedFetch: typeof fetch): SlackClient {
  return {
    signingSecret: config.signingSecret,
    async call(signal, request) {
      const { LogLevel, WebAPIPlatformError, WebClient } = await import("@slack/web-api");
      // The SDK takes no signal for a call, so each call gets a client whose fetch has it.
      const api = new WebClient(config.botToken, {
        slackApiUrl: config.apiUrl,
        retryConfig: { retries: 0 },
        logLevel: LogLevel.ERROR,
        async fetch(url, init) {
          const response = await guardedFetch(url, { ...(init as RequestInit), signal });
          if (response.status === 200) return response;
          await response.body?.cancel();
          throw statusError("Slack", response.status, "", response.headers.get("retry-after"));
        },
      });
      try {
        return await request(api);
      } catch (error) {
        throw error instanceof WebAPIPlatformError ? refusal(error.data) : toStepError("Slack", error);
      }
    },
  };
}
