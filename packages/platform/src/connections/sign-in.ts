import { hash } from "node:crypto";
import { type Connector, type OAuthSettings, toStepError } from "@heddle/connectors";
import type { JsonObject } from "@heddle/language";
import type { Principal } from "../access/principal.ts";
import { catalogChanged } from "../drift/refresh.ts";
import { hashToken, newToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { sealJson, unsealJson } from "../secrets/seal.ts";
import { asOperationError } from "./errors.ts";
import { reexamine } from "./examine.ts";
import { guardFor } from "./guard.ts";
import { requestTokens } from "./token-request.ts";
import { readConnection } from "./view.ts";

const SIGN_IN_MS = 15 * 60_000;

type StartedSignIn = { stateHash: string; verifier: string; userId: string; expiresAt: number };

export type SignInReply = { state: string; code?: string; iss?: string; error?: string };

/** A page of the app, which passes the reply on under the person's own session. */
export function redirectUrl(platform: Platform): string {
  return `${platform.settings.publicUrl}/settings/connections`;
}

export async function oauthSettingsOf(
  platform: Platform,
  connector: Connector,
  config: JsonObject,
): Promise<OAuthSettings | undefined> {
  try {
    return await connector.oauth?.(config, { fetch: guardFor(platform).fetch, redirectUrl: redirectUrl(platform) });
  } catch (error) {
    throw asOperationError(toStepError(connector.title, error));
  }
}

/** The address at which a person signs in, with PKCE. */
export async function startSignIn(platform: Platform, { tenantId, userId }: Principal, id: string): Promise<string> {
  const row = await readConnection(platform, tenantId, id);
  const oauth = row.oauth ? unsealJson<OAuthSettings>(platform, tenantId, row.oauth) : undefined;
  const url = oauth?.grant === "authorization_code" ? URL.parse(oauth.authorizeUrl ?? "") : null;
  if (!oauth || !url || !/^https?:$/.test(url.protocol)) {
    throw new OperationError("unprocessable", "This connection has no sign-in page. Change its form instead.");
  }
  const [state, verifier] = [`${id}.${newToken()}`, newToken()];
  const started: StartedSignIn = { stateHash: hashToken(state), verifier, userId, expiresAt: Date.now() + SIGN_IN_MS };
  await platform.db.tenant(tenantId, (tx) =>
    tx.connection.updateMany({ where: { id }, data: { signIn: sealJson(platform, tenantId, started) } }),
  );
  const parameters = {
    ...oauth.params,
    response_type: "code",
    client_id: oauth.clientId,
    redirect_uri: redirectUrl(platform),
    scope: oauth.scopes?.join(" "),
    resource: oauth.resource,
    state,
    code_challenge: hash("sha256", verifier, "base64url"),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, value);
  return url.href;
}

/** Only the member who began a sign-in can finish it, and only once. Returns the connection's id. */
export async function finishSignIn(
  platform: Platform,
  { tenantId, userId }: Principal,
  reply: SignInReply,
): Promise<string> {
  const id = reply.state.split(".")[0]!;
  const row = await readConnection(platform, tenantId, id);
  const started = row.signIn ? unsealJson<StartedSignIn>(platform, tenantId, row.signIn) : undefined;
  const valid =
    started?.stateHash === hashToken(reply.state) && started.userId === userId && started.expiresAt > Date.now();
  const update = async (where: object, data: object): Promise<boolean> =>
    (
      await platform.db.tenant(tenantId, (tx) =>
        tx.connection.updateMany({ where: { id, revision: row.revision, ...where }, data }),
      )
    ).count > 0;
  if (!valid || !(await update({ signIn: row.signIn }, { signIn: null }))) {
    throw new OperationError("unprocessable", "This sign-in has expired, or someone else began it. Sign in again.");
  }
  const oauth = unsealJson<OAuthSettings>(platform, tenantId, row.oauth!);
  if (oauth.issuer && reply.iss && reply.iss !== oauth.issuer) {
    throw new OperationError(
      "unprocessable",
      `The reply came from another sign-in service than ${oauth.issuer}. Sign in again.`,
    );
  }
  if (!reply.code)
    throw new OperationError("unprocessable", `The sign-in was not completed: ${reply.error ?? "no code came back"}.`);
  const grant = {
    grant_type: "authorization_code",
    code: reply.code,
    redirect_uri: redirectUrl(platform),
    code_verifier: started.verifier,
  };
  const tokens = await requestTokens(platform, oauth, grant).catch((error: unknown) => {
    throw asOperationError(error);
  });
  const next = { increment: 1 };
  await update(
    {},
    {
      tokens: sealJson(platform, tenantId, tokens),
      tokenRevision: next,
      revision: next,
      renewingUntil: null,
      status: "ready",
    },
  );
  await reexamine(platform, tenantId, id, { test: true });
  await catalogChanged(platform, tenantId);
  return id;
}
