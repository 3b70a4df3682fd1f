import { z } from "zod";
import { type ClientContext, type OAuthSettings, secret, StepError, webAddress } from "../../kit/index.ts";

const OAUTH = { tokenUrl: "Token address", clientId: "Client ID", clientSecret: "Client secret", scopes: "Scopes" };

const SIGN_INS = {
  none: { title: "No sign-in", fields: {}, required: [] },
  bearer: { title: "Bearer token", fields: { token: "Token" }, required: ["token"] },
  basic: {
    title: "User name and password",
    fields: { keyName: "User name", token: "Password" },
    required: ["keyName"],
  },
  header: {
    title: "API key in a header",
    fields: { keyName: "Header name", token: "API key" },
    required: ["keyName", "token"],
  },
  query: {
    title: "API key in the address",
    fields: { keyName: "Parameter name", token: "API key" },
    required: ["keyName", "token"],
  },
  oauth: {
    title: "OAuth, signing in as a person",
    fields: { authorizeUrl: "Authorization address", ...OAUTH },
    required: ["authorizeUrl", "tokenUrl", "clientId"],
  },
  "client-credentials": {
    title: "OAuth, with client credentials",
    fields: OAUTH,
    required: ["tokenUrl", "clientId", "clientSecret"],
  },
} as const;

/** The ways to sign in to any HTTP API. The HTTP and OpenAPI connectors share them. */
export const authFields = {
  auth: z
    .enum(["none", "bearer", "basic", "header", "query", "oauth", "client-credentials"])
    .default("none")
    .meta({ title: "Sign-in", "x-choices": SIGN_INS }),
  keyName: z.string().trim().meta({ title: "User, header or parameter name" }).optional(),
  token: secret("Token, key or password").optional(),
  authorizeUrl: webAddress().meta({ title: "OAuth authorization address" }).optional(),
  tokenUrl: webAddress().meta({ title: "OAuth token address" }).optional(),
  clientId: z.string().trim().meta({ title: "OAuth client ID" }).optional(),
  clientSecret: secret("OAuth client secret").optional(),
  scopes: z.string().meta({ title: "OAuth scopes", description: "Separated by spaces." }).optional(),
  secondKeyName: z
    .string()
    .trim()
    .meta({
      title: "Second key's name",
      description: "For an API that wants two. It is a header, or a parameter if the first key is one.",
      "x-advanced": true,
    })
    .optional(),
  secondKey: secret("Second key").meta({ "x-advanced": true }).optional(),
};

export type AuthConfig = z.output<z.ZodObject<typeof authFields>>;

export function checkAuth(config: AuthConfig, context: z.RefinementCtx): void {
  const needed: readonly (keyof AuthConfig)[] = SIGN_INS[config.auth].required;
  for (const field of needed.filter((name) => !config[name])) {
    context.addIssue({ code: "custom", path: [field], message: `Needed for ${config.auth} sign-in` });
  }
  if (Boolean(config.secondKeyName) !== Boolean(config.secondKey)) {
    context.addIssue({ code: "custom", path: ["secondKeyName"], message: "Give the second key with its name" });
  }
  if (config.auth === "none" && (config.token || config.secondKey)) {
    context.addIssue({ code: "custom", path: ["auth"], message: "Choose how the token is sent" });
  }
}

export function oauthSettings({
  auth,
  authorizeUrl,
  tokenUrl,
  clientId,
  clientSecret,
  scopes,
}: AuthConfig): OAuthSettings | undefined {
  if ((auth !== "oauth" && auth !== "client-credentials") || !tokenUrl || !clientId) return undefined;
  const grant = auth === "oauth" ? "authorization_code" : "client_credentials";
  return { grant, authorizeUrl, tokenUrl, clientId, clientSecret, scopes: scopes?.split(/\s+/).filter(Boolean) };
}

export function basicCredentials(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

/** The API keys that the connection adds to every request. */
export function namedKeys(config: AuthConfig): { in: "header" | "query"; name: string; value: string }[] {
  const { auth, keyName, token, secondKeyName, secondKey } = config;
  const place = auth === "query" ? "query" : "header";
  const pairs = [auth === place ? [keyName, token] : [], [secondKeyName, secondKey]];
  return pairs.flatMap(([name, value]) =>
    name && value ? { in: place, name: place === "header" ? name.toLowerCase() : name, value } : [],
  );
}

/** Adds the connection's credential to a request, which must be for the connection's own host. */
export async function authorize(
  { config, token }: ClientContext<AuthConfig>,
  baseUrl: string,
  request: { url: URL; headers: Record<string, string> },
): Promise<void> {
  const { origin } = new URL(baseUrl);
  if (request.url.origin !== origin) {
    throw new StepError(
      "refused",
      `This connection is for ${origin}, so it cannot be used to call ${request.url.origin}.`,
    );
  }
  const { auth, keyName = "", token: key = "" } = config;
  if (auth === "bearer") request.headers.authorization = `Bearer ${key}`;
  else if (auth === "basic") request.headers.authorization = basicCredentials(keyName, key);
  else if (auth === "oauth" || auth === "client-credentials")
    request.headers.authorization = `Bearer ${(await token()).accessToken}`;
  for (const { in: place, name, value } of namedKeys(config)) {
    if (place === "query") request.url.searchParams.set(name, value);
    else request.headers[name] = value;
  }
}
