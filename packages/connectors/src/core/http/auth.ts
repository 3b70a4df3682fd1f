import { z } from "zod";
import { type ClientContext, type OAuthSettings, secret, StepError, webAddress } from "../../kit/index.ts";

/** The ways to sign in to any HTTP API. The HTTP and OpenAPI connectors share them. */
export const authFields = {
  auth: z
    .enum(["none", "bearer", "basic", "header", "query", "oauth", "client-credentials"])
    .default("none")
    .meta({ title: "Sign-in" }),
  token: secret("Token, key or password", "For bearer, basic, header and query sign-in.").optional(),
  keyName: z
    .string()
    .trim()
    .meta({ title: "User, header or parameter name", description: "For basic, header and query sign-in." })
    .optional(),
  authorizeUrl: webAddress().meta({ title: "OAuth authorization address", "x-advanced": true }).optional(),
  tokenUrl: webAddress().meta({ title: "OAuth token address", "x-advanced": true }).optional(),
  clientId: z.string().trim().meta({ title: "OAuth client ID", "x-advanced": true }).optional(),
  clientSecret: secret("OAuth client secret").meta({ "x-advanced": true }).optional(),
  scopes: z
    .string()
    .meta({ title: "OAuth scopes", description: "Separated by spaces.", "x-advanced": true })
    .optional(),
};

export type AuthConfig = z.output<z.ZodObject<typeof authFields>>;

const NEEDED: Record<AuthConfig["auth"], (keyof AuthConfig)[]> = {
  none: [],
  bearer: ["token"],
  basic: ["keyName"],
  header: ["keyName", "token"],
  query: ["keyName", "token"],
  oauth: ["authorizeUrl", "tokenUrl", "clientId"],
  "client-credentials": ["tokenUrl", "clientId", "clientSecret"],
};

export function checkAuth(config: AuthConfig, context: z.RefinementCtx): void {
  for (const field of NEEDED[config.auth].filter((name) => !config[name])) {
    context.addIssue({ code: "custom", path: [field], message: `Needed for ${config.auth} sign-in` });
  }
  if (config.auth === "none" && config.token) {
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
  else if (auth === "header") request.headers[keyName.toLowerCase()] = key;
  else if (auth === "query") request.url.searchParams.set(keyName, key);
  else if (auth !== "none") request.headers.authorization = `Bearer ${(await token()).accessToken}`;
}
