import type { Json } from "@heddle/language";
import { z } from "zod";
import {
  jsonApi,
  secret,
  StepError,
  webAddress,
  type ClientContext,
  type JsonApi,
  type JsonReply,
  type OAuthSettings,
} from "../kit/index.ts";

export const DATA = "/services/data/v68.0";

export const salesforceConfig = z.object({
  loginUrl: webAddress().meta({ title: "My Domain address", description: "Such as https://acme.my.salesforce.com." }),
  clientId: z.string().trim().min(1).meta({ title: "Consumer key", description: "Of an External Client App." }),
  clientSecret: secret("Consumer secret"),
  signIn: z.enum(["integration user", "browser"]).default("integration user").meta({
    title: "Sign in as",
    description: "The app's run-as user (client credentials), or yourself in the browser.",
  }),
  objects: z.string().optional().meta({
    title: "More objects",
    description: "API names, with commas between. The common standard objects and your custom ones are always there.",
    "x-advanced": true,
  }),
});

type Config = z.output<typeof salesforceConfig>;

export type SalesforceClient = {
  api: JsonApi;
  extraObjects: string[];
  /** The user that the connection acts as. */
  userId(): Promise<string>;
};

export function salesforceOAuth({ loginUrl, clientId, clientSecret, signIn }: Config): OAuthSettings {
  const base = `${loginUrl.replace(/\/+$/, "")}/services/oauth2`;
  const app = { clientId, clientSecret, tokenUrl: `${base}/token` };
  return signIn === "browser"
    ? { ...app, grant: "authorization_code", authorizeUrl: `${base}/authorize`, scopes: ["api", "refresh_token"] }
    : { ...app, grant: "client_credentials" };
}

const errorList = z.array(z.object({ errorCode: z.string(), message: z.string() })).min(1);

/** Salesforce sends no `Retry-After`. Its daily allowance frees up slowly, and a lock at once. */
const PASSING: Record<string, number> = { REQUEST_LIMIT_EXCEEDED: 10 * 60_000, UNABLE_TO_LOCK_ROW: 2000 };

function describeErrors(body: Json): string | undefined {
  return errorList
    .safeParse(body)
    .data?.map(({ errorCode, message }) => `${message.trim().split("\n").at(-1)} (${errorCode})`)
    .join("; ");
}

function classify({ status, body }: JsonReply): StepError | undefined {
  if (status === 300)
    return new StepError("refused", "Several Salesforce records have that value, so none was changed.");
  if (status < 400 || status === 401 || status >= 500) return undefined;
  const code = errorList.safeParse(body).data?.[0]?.errorCode;
  if (!code || status === 429) return undefined;
  const retryAfterMs = PASSING[code];
  const message = `Salesforce refused: ${describeErrors(body)}`;
  return new StepError(retryAfterMs ? "not-applied" : "refused", message, { retryAfterMs, cause: code });
}

export function createSalesforceClient({ config, fetch, token }: ClientContext<Config>): SalesforceClient {
  return {
    api: jsonApi({
      service: "Salesforce",
      fetch,
      baseUrl: async () => String((await token()).extra.instance_url ?? config.loginUrl),
      headers: async () => ({ authorization: `Bearer ${(await token()).accessToken}` }),
      classify,
      detail: describeErrors,
    }),
    extraObjects: config.objects?.match(/\w+/g) ?? [],
    // The token reply's `id` is an address that ends with the org's id and the user's.
    userId: async () => String((await token()).extra.id).slice(-18),
  };
}
