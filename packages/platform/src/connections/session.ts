import { type ClientContext, type Connector, type Discovery, findStepError, StepError } from "@heddle/connectors";
import type { JsonObject } from "@heddle/language";
import type { Platform } from "../kernel/platform.ts";
import { scrubMessage, spellingsOf } from "../secrets/scrub.ts";
import { secretSpellings } from "./form.ts";
import { guardFor } from "./guard.ts";
import { hostServices } from "./host.ts";
import type { Tokens } from "./token-request.ts";
import type { TokenSource } from "./tokens.ts";

/** A connector's client, with the credentials that it uses. */
export type Session = {
  connector: Connector;
  discovery: Discovery | undefined;
  /** Every spelling of the credentials in use, to be hidden in whatever comes back. */
  secrets: string[];
  /** After a rejected token, it renews the token and does the work once more. Errors come out with no secret in them. */
  use<Result>(work: (client: unknown) => Promise<Result>): Promise<Result>;
  /** Closes the client when the work in hand has ended. */
  retire(): Promise<void>;
};

export type SessionOptions = { connector: Connector; config: JsonObject; tokens?: TokenSource; changed?(): void };

export async function openSession(platform: Platform, tenantId: string, options: SessionOptions): Promise<Session> {
  const { connector, config, tokens } = options;
  const guard = guardFor(platform);
  const lasting = secretSpellings(connector, config);
  let recentTokens: Tokens[] = [];
  let users = 0;
  let retired = false;

  async function token(rejected?: Tokens): Promise<Tokens> {
    if (!tokens) throw new StepError("refused", `This ${connector.title} connection does not sign in with OAuth.`);
    const current = await tokens(rejected);
    if (recentTokens[0] !== current) {
      recentTokens = [current, ...recentTokens.slice(0, 1)];
      session.secrets = [...spellingsOf(recentTokens.map((each) => each.accessToken)), ...lasting];
    }
    return current;
  }

  async function attempt<Result>(work: (client: unknown) => Promise<Result>): Promise<Result> {
    const used = tokens && (await token());
    try {
      return await work(client);
    } catch (error) {
      if (!used || !findStepError(error)?.unauthorized) throw error;
      await token(used);
      return work(client);
    }
  }

  function withoutSecrets(error: unknown): unknown {
    if (session.secrets.length === 0 || !(error instanceof Error)) return error;
    const known = findStepError(error);
    const message = scrubMessage((known ?? error).message, session.secrets);
    // Causes are left behind: SDKs keep whole requests in theirs.
    if (known)
      return new StepError(known.outcome, message, {
        retryAfterMs: known.retryAfterMs,
        unauthorized: known.unauthorized,
      });
    return message === error.message ? error : new Error(message);
  }

  async function closeIfDone(): Promise<void> {
    if (!retired || users > 0) return;
    await connector
      .close?.(client)
      .catch((error: unknown) => platform.log.warn({ err: withoutSecrets(error) }, "A client did not close"));
  }

  const session: Session = {
    connector,
    discovery: undefined,
    secrets: lasting,
    async use(work) {
      users++;
      try {
        return await (tokens ? attempt(work) : work(client));
      } catch (error) {
        throw withoutSecrets(error);
      } finally {
        users--;
        if (retired) void closeIfDone();
      }
    },
    retire() {
      retired = true;
      return closeIfDone();
    },
  };

  const context: ClientContext<unknown> = {
    config,
    fetch: connector.maxReplyBytes ? guard.fetchUpTo(connector.maxReplyBytes) : guard.fetch,
    request: guard.request,
    resolveHost: guard.resolveHost,
    hasOAuth: tokens !== undefined,
    token: () => token().then(({ accessToken, extra }) => ({ accessToken, extra })),
    changed: () => options.changed?.(),
    host: hostServices(platform, tenantId),
    get discovered() {
      return session.discovery?.state;
    },
  };
  const client = await connector.client(context);
  return session;
}
