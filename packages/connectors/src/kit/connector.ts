import type { Json, JsonObject, StepEntry } from "@heddle/language";
import type { z } from "zod";
import type { Guard } from "../guard/guard.ts";
import type {
  Discovery,
  Inbound,
  InboundRequest,
  LookupDefinition,
  StepContext,
  StepDefinition,
  TriggerDefinition,
} from "./contracts.ts";
import type { HostServices } from "./host.ts";

/** All that a connector may use to reach the outside. */
export type ClientContext<Config> = {
  config: Config;
  /** Passes the outbound guard, caps a reply's size, and throws a `StepError` when the network fails. */
  fetch: typeof fetch;
  /** The same without the cost of web streams, for the hottest paths. */
  request: Guard["request"];
  /** For protocols other than HTTP: the address and port that the guard allows for this host. It throws otherwise. */
  resolveHost: Guard["resolveHost"];
  /** The current OAuth token. After an `unauthorized` error the platform refreshes it once, and tries again. */
  token(): Promise<Token>;
  /** Whether there is a token to ask for. */
  hasOAuth: boolean;
  discovered: Json | undefined;
  /** Says that the service's steps or schemas have changed, so that the catalog is refreshed. */
  changed(): void;
  host: HostServices;
};

/** `extra` holds the rest of the token reply, such as Salesforce's `instance_url`. */
export type Token = { accessToken: string; extra: JsonObject };

export type OAuthSettings = {
  grant: "authorization_code" | "client_credentials";
  authorizeUrl?: string;
  tokenUrl: string;
  clientId: string;
  clientSecret?: string;
  scopes?: string[];
  /** Added to the authorization request, or to the token request of a client-credentials grant. */
  params?: Record<string, string>;
  /** The token's audience (RFC 8707), sent with every authorization and token request. */
  resource?: string;
  /** What the callback's `iss` must be, if it has one (RFC 9207). */
  issuer?: string;
  /** How the client secret travels: in the form, unless this says `basic`. */
  clientAuth?: "form" | "basic";
};

export type OAuthContext = { fetch: typeof fetch; redirectUrl: string };

export type Connector<Client = unknown, Config extends z.ZodType = z.ZodType> = {
  name: string;
  title: string;
  description: string;
  /** `source`: each connection is an app of its own, under the connection's name (MCP, OpenAPI). */
  connection: "none" | "optional" | "required" | "source";
  /** The connection's form. Fields marked `x-secret` are encrypted and never shown again. */
  config: Config;
  /** With `optional`: the config of a step that names no connection. Without it, the default connection is used. */
  unconnected?: z.output<Config>;
  /** How many steps one connection may run, unless it sets a limit of its own. */
  rateLimit?: { calls: number; perMs: number };
  /** The largest reply that `fetch` reads, when that is not `MAX_REPLY_BYTES`. */
  maxReplyBytes?: number;
  /** Asked before each sign-in, and its answer is kept for refreshes. `undefined` means that no OAuth is used. */
  oauth?(
    config: z.output<Config>,
    context: OAuthContext,
  ): OAuthSettings | undefined | Promise<OAuthSettings | undefined>;
  /** Clients are cached for each connection, until it changes. */
  client(context: ClientContext<z.output<Config>>): Client | Promise<Client>;
  close?(client: Client): Promise<void>;
  /** Makes a real call, and says what it reached: "Signed in to Acme as heddle". */
  test?(client: Client, signal: AbortSignal): Promise<string>;
  steps: StepDefinition<Client>[];
  triggers?: TriggerDefinition<Client>[];
  lookups?: LookupDefinition<Client>[];
  discover?(client: Client, signal: AbortSignal): Promise<Discovery>;
  /** How often `discover` runs unasked, when that is not hourly. */
  refreshMs?: number;
  /** Runs a step that `discover` found. Its name is without the app's prefix, as `discover` gave it. */
  runDiscovered?(client: Client, step: StepEntry, input: JsonObject, context: StepContext): Promise<Json>;
  /** Verifies and reads what the service pushed to this connection's address. A bad signature is a `refused` error. */
  receive?(client: Client, request: InboundRequest): Promise<Inbound>;
};

export function defineConnector<Client, Config extends z.ZodType>(
  connector: Connector<Client, Config>,
): Connector<Client, Config> {
  return connector;
}

/** The client's type comes from the annotation on `run`'s first parameter. */
export function defineStep<Client, Input extends z.ZodType, Output extends z.ZodType>(
  step: StepDefinition<Client, Input, Output>,
): StepDefinition<Client, Input, Output> {
  return step;
}

export function defineLookup<Client>(lookup: LookupDefinition<Client>): LookupDefinition<Client> {
  return lookup;
}

export function defineTrigger<Client, Input extends z.ZodType, Output extends z.ZodType>(
  trigger: TriggerDefinition<Client, Input, Output>,
): TriggerDefinition<Client, Input, Output> {
  return trigger;
}
