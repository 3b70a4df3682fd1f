import { createHmac } from "node:crypto";
import { z } from "zod";
import {
  collectPages,
  errorDetail,
  expectReply,
  jsonApi,
  pathSegment,
  secret,
  serviceAddress,
  StepError,
  type ClientContext,
  type JsonApi,
  type JsonReply,
  type OAuthSettings,
} from "../kit/index.ts";

export const SERVICE = "Microsoft 365";

export const graphConfig = z.object({
  tenantId: z.string().trim().min(1).meta({ title: "Directory (tenant) ID" }),
  clientId: z.string().trim().min(1).meta({
    title: "Application (client) ID",
    description: "Of an Entra app with the application permissions User.ReadWrite.All and Organization.Read.All.",
  }),
  clientSecret: secret("Client secret"),
  apiUrl: serviceAddress("https://graph.microsoft.com"),
  loginUrl: serviceAddress("https://login.microsoftonline.com", "Sign-in address"),
});

type Config = z.output<typeof graphConfig>;

export type GraphClient = JsonApi & {
  /** The same for every attempt of a step, so it is known after a lost reply without ever being stored. */
  passwordFor(idempotencyKey: string): string;
};

export function graphOAuth({ tenantId, clientId, clientSecret, apiUrl, loginUrl }: Config): OAuthSettings {
  return {
    grant: "client_credentials",
    tokenUrl: `${loginUrl.replace(/\/+$/, "")}/${pathSegment(tenantId)}/oauth2/v2.0/token`,
    clientId,
    clientSecret,
    scopes: [`${new URL(apiUrl).origin}/.default`],
  };
}

const collision = z.object({ error: z.object({ code: z.literal("Directory_ConcurrencyViolation") }) });

/** The directory turns a write away while another to the same object is settling, as just after a user is made. */
function classify({ status, body }: JsonReply): StepError | undefined {
  if (status < 400 || status >= 500 || !collision.safeParse(body).success) return undefined;
  return new StepError("not-applied", `${SERVICE} is busy: ${errorDetail(body)}`, { retryAfterMs: 5000 });
}

export function createGraphClient({ config, fetch, token }: ClientContext<Config>): GraphClient {
  return {
    ...jsonApi({
      service: SERVICE,
      fetch,
      baseUrl: `${config.apiUrl.replace(/\/+$/, "")}/v1.0`,
      headers: async () => ({ authorization: `Bearer ${(await token()).accessToken}` }),
      classify,
    }),
    // The ending gives it every class of character that Entra asks for.
    passwordFor: (key) =>
      `${createHmac("sha256", config.clientSecret).update(key).digest("base64url").slice(0, 18)}-Hx7`,
  };
}

export function listAll<Item extends z.ZodType>(
  graph: JsonApi,
  path: string,
  item: Item,
  signal: AbortSignal,
): Promise<z.output<Item>[]> {
  const page = z.object({ value: z.array(item), "@odata.nextLink": z.string().optional() });
  return collectPages({ service: SERVICE }, async (next) => {
    const reply = expectReply(SERVICE, page, await graph.get(next ?? path, { signal }));
    return { items: reply.value, next: reply["@odata.nextLink"] };
  });
}
