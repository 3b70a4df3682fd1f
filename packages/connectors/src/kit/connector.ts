import type { Json, JsonObject, StepEntry } from "@heddle/language";
import type { z } from "zod";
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
  /** For protocols other than HTTP: the address that the guard allows for this host. It throws otherwise. */
  resolveHost(host: string, port: number): Promise<string>;
  /** The current OAuth token. After an `unauthorized` error the platform refreshes it once, and tries again. */
  token(): Promise<Token>;
  discovered: Json | undefined;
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
};

export type Connector<Client = unknown, Config extends z.ZodType = z.ZodType> = {
  name: string;
  title: string;
  description: string;
  /** `source`: each connection is an app of its own, under the connection's name (MCP, OpenAPI). */
  connection: "none" | "optional" | "required" | "source";
  /** The connection's form. Fields marked `x-secret` are encrypted and never shown again. */
  config: Config;
  oauth?(config: z.output<Config>): OAuthSettings | undefined;
  /** Clients are cached for each connection, until it changes. */
  client(context: ClientContext<z.output<Config>>): Client | Promise<Client>;
  close?(client: Client): Promise<void>;
  /** Makes a real call, and says what it reached: "Signed in to Acme as heddle". */
  test?(client: Client, signal: AbortSignal): Promise<string>;
  steps: StepDefinition<Client>[];
  triggers?: TriggerDefinition<Client>[];
  lookups?: LookupDefinition<Client>[];
  discover?(client: Client, signal: AbortSignal): Promise<Discovery>;
  /** Runs a step that `discover` found. */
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

export function defineTrigger<Client, Input extends z.ZodType, Output extends z.ZodType>(
  trigger: TriggerDefinition<Client, Input, Output>,
): TriggerDefinition<Client, Input, Output> {
  return trigger;
}
