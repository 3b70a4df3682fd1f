import { generateKeyPairSync, hash, randomUUID, sign } from "node:crypto";
import { text } from "node:stream/consumers";
import { serveLocally } from "./local-server.ts";

/** A small OpenID Connect provider that signs real ID tokens, and checks PKCE and the client's secret. */
export async function startIdentityProvider() {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const grants = new Map<string, { request: URLSearchParams; claims: object }>();
  const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");

  function exchange(form: URLSearchParams) {
    const grant = grants.get(form.get("code")!);
    const challenge = hash("sha256", form.get("code_verifier") ?? "", "base64url");
    if (form.get("client_secret") !== "client-secret" || grant?.request.get("code_challenge") !== challenge)
      return undefined;
    const iat = Math.floor(Date.now() / 1000);
    const claims = {
      iss: server.url,
      aud: "heddle",
      iat,
      exp: iat + 60,
      name: "Staff",
      nonce: grant.request.get("nonce"),
      ...grant.claims,
    };
    const signed = `${encode({ alg: "RS256", kid: "1" })}.${encode(claims)}`;
    const idToken = `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
    return { access_token: randomUUID(), token_type: "Bearer", id_token: idToken };
  }

  const discovery = () => ({
    issuer: server.url,
    authorization_endpoint: `${server.url}/authorize`,
    token_endpoint: `${server.url}/token`,
    jwks_uri: `${server.url}/keys`,
    id_token_signing_alg_values_supported: ["RS256"],
  });

  const server = await serveLocally(async (request, response) => {
    const replies: Record<string, object | undefined> = {
      "/.well-known/openid-configuration": discovery(),
      "/keys": { keys: [{ ...publicKey.export({ format: "jwk" }), kid: "1", alg: "RS256" }] },
      "/token": exchange(new URLSearchParams(await text(request))),
    };
    const reply = replies[request.url!];
    response.writeHead(reply ? 200 : 400, { "content-type": "application/json" });
    response.end(JSON.stringify(reply ?? { error: "invalid_grant" }));
  });

  return {
    env: {
      HEDDLE_OIDC_ISSUER: server.url,
      HEDDLE_OIDC_CLIENT_ID: "heddle",
      HEDDLE_OIDC_CLIENT_SECRET: "client-secret",
    },
    /** Where the provider sends a person who has signed in with it. */
    approve(authorizeUrl: string, claims: object) {
      const request = new URL(authorizeUrl).searchParams;
      const code = randomUUID();
      grants.set(code, { request, claims });
      return `${request.get("redirect_uri")}?${new URLSearchParams({ code, state: request.get("state")! })}`;
    },
    stop: server.stop,
  };
}
