import { z } from "zod";
import { localCommands } from "../connections/local-commands.ts";

export type Field<Schema extends z.ZodType = z.ZodType> = { variable: string; description: string; schema: Schema };

function field<Schema extends z.ZodType>(variable: string, schema: Schema, description: string): Field<Schema> {
  return { variable, description, schema };
}

const text = z.string();
const optional = z.string().optional();
const count = z.coerce.number({ error: "expected a whole number" }).int().positive();
const flag = z.stringbool({ error: "expected true or false" });
const address = z.url({ protocol: /^https?$/, error: "expected an http:// or https:// address" });
const list = z.string().transform((value) => value.split(/[\s,]+/).filter(Boolean));

// oxfmt-ignore
export const fields = {
  databaseUrl: field("DATABASE_URL", z.url({ protocol: /^postgres(ql)?$/, error: "expected a postgres:// address" }), "Postgres, as a user that owns the database and may create roles. `heddle start` runs its own when this is unset."),
  databasePoolSize: field("HEDDLE_DATABASE_POOL_SIZE", count.default(20), "The most connections that a process opens for tenants' queries."),
  temporalAddress: field("TEMPORAL_ADDRESS", text, "Temporal's `host:port`. `heddle start` runs its own when this is unset."),
  temporalNamespace: field("TEMPORAL_NAMESPACE", text.default("default"), "The Temporal namespace."),
  temporalApiKey: field("TEMPORAL_API_KEY", optional, "An API key for Temporal Cloud."),
  temporalTls: field("TEMPORAL_TLS", flag.default(false), "Reach Temporal over TLS. A key or a certificate implies it."),
  temporalCertificate: field("TEMPORAL_TLS_CLIENT_CERT_PATH", optional, "A PEM file with the client certificate for Temporal."),
  temporalKey: field("TEMPORAL_TLS_CLIENT_KEY_PATH", optional, "A PEM file with that certificate's private key."),
  temporalCa: field("TEMPORAL_TLS_SERVER_CA_CERT_PATH", optional, "A PEM file with the authority that signed Temporal's certificate."),
  taskQueue: field("HEDDLE_TASK_QUEUE", optional, "The Temporal task queue. By default each database has its own."),
  dataDir: field("HEDDLE_DATA", text.default(".data"), "Where keys, stored files and caches are kept."),
  host: field("HEDDLE_HOST", text.default("127.0.0.1"), "The address to listen on."),
  port: field("HEDDLE_PORT", z.coerce.number().int().min(0).max(65535).default(3000), "The port to listen on."),
  publicUrl: field("HEDDLE_PUBLIC_URL", address.optional(), "The address that people and webhooks use. By default, the one listened on."),
  proxyHops: field("HEDDLE_PROXY_HOPS", z.coerce.number().int().min(0).default(0), "How many reverse proxies stand in front of Heddle. Throttling then reads a caller's address from `X-Forwarded-For`."),
  logLevel: field("HEDDLE_LOG_LEVEL", z.enum(["debug", "info", "warn", "error", "silent"]).default("info"), "The least severe log line that is written: `debug`, `info`, `warn`, `error` or `silent`."),
  webDevUrl: field("HEDDLE_WEB_DEV_URL", address.optional(), "For development: a `next dev` server to show instead of the built web app."),
  allowHosts: field("HEDDLE_ALLOW_HOSTS", list.default([]), "Private addresses that workflows may reach, as `host:port,…`."),
  mcpCommands: field("HEDDLE_MCP_COMMANDS", localCommands, 'Local MCP servers that every workspace may connect by name, as JSON: `{"files": ["mcp-server-filesystem", "/srv/reports"]}`.'),
  secretKeys: field("HEDDLE_SECRET_KEYS", list.pipe(z.array(text.min(32))).default([]), "The keys that encrypt secrets, newest first, for processes that share no data folder. By default one is made at first start, in `secret.key` there."),
  s3Url: field("HEDDLE_S3_URL", address.optional(), "An S3 bucket's address, to store files in instead of the data folder."),
  s3Region: field("HEDDLE_S3_REGION", text.default("us-east-1"), "That bucket's region."),
  s3AccessKeyId: field("HEDDLE_S3_ACCESS_KEY_ID", optional, "The access key id for that bucket."),
  s3SecretAccessKey: field("HEDDLE_S3_SECRET_ACCESS_KEY", optional, "The secret access key for that bucket."),
  runsPerMinute: field("HEDDLE_RUNS_PER_MINUTE", count.default(6000), "How fast a workspace may start runs before limits and brakes apply."),
  requestsPerMinute: field("HEDDLE_REQUESTS_PER_MINUTE", count.default(30_000), "How many REST and MCP requests a member may send to one process."),
  signUp: field("HEDDLE_SIGN_UP", z.enum(["open", "invited"]).optional(), "Who may make an account after the first one: `open` or `invited`. By default `open` on a server that only its own machine can reach, otherwise `invited`."),
  authSecret: field("HEDDLE_AUTH_SECRET", text.min(32).optional(), "Signs sessions. By default it is made at first start and kept in the data folder."),
  requireVerifiedEmail: field("HEDDLE_REQUIRE_VERIFIED_EMAIL", flag.default(false), "Refuse sign-in until the person has opened the link mailed to them."),
  oidcIssuer: field("HEDDLE_OIDC_ISSUER", address.optional(), "The issuer of an OpenID Connect provider to sign in with."),
  oidcClientId: field("HEDDLE_OIDC_CLIENT_ID", optional, "The client id at that provider."),
  oidcClientSecret: field("HEDDLE_OIDC_CLIENT_SECRET", optional, "The client secret at that provider."),
  oidcLabel: field("HEDDLE_OIDC_LABEL", text.default("single sign-on"), "What the sign-in button calls that provider."),
  smtpUrl: field("HEDDLE_SMTP_URL", z.url({ protocol: /^smtps?$/, error: "expected an smtp:// or smtps:// address" }).optional(), "The server for Heddle's own mail: invitations, resets, approvals and alerts. Without it, mail is written to `outbox` in the data folder."),
  mailFrom: field("HEDDLE_MAIL_FROM", text.default("Heddle <heddle@localhost>"), "The sender of that mail."),
  retentionDays: field("HEDDLE_RETENTION_DAYS", count.default(90), "How long ended runs and stored files are kept."),
  metricsToken: field("HEDDLE_METRICS_TOKEN", text.min(16).optional(), "Serves Prometheus metrics at `/metrics` to callers with this bearer token."),
  otlpEndpoint: field("OTEL_EXPORTER_OTLP_ENDPOINT", address.optional(), "An OpenTelemetry collector that takes traces over HTTP."),
  modelUrl: field("HEDDLE_MODEL_URL", address.optional(), "An OpenAI-compatible server for every role, such as `http://localhost:11434/v1`. It needs `HEDDLE_MODEL`."),
  modelKey: field("HEDDLE_MODEL_KEY", optional, "That server's API key."),
  model: field("HEDDLE_MODEL", optional, "The model for every role. With OpenAI or Anthropic, each role has a default."),
  converseModel: field("HEDDLE_MODEL_CONVERSE", optional, "The model that talks with people."),
  planModel: field("HEDDLE_MODEL_PLAN", optional, "The model that writes workflows."),
  examplesModel: field("HEDDLE_MODEL_EXAMPLES", optional, "The model that writes examples to rehearse."),
  auditModel: field("HEDDLE_MODEL_AUDIT", optional, "The model that compares a workflow with the request."),
  stepsModel: field("HEDDLE_MODEL_STEPS", optional, "The model behind AI steps."),
  openaiKey: field("OPENAI_API_KEY", optional, "Uses OpenAI's models, for workspaces with no key of their own."),
  anthropicKey: field("ANTHROPIC_API_KEY", optional, "Uses Anthropic's models in the same way, when there is no OpenAI key."),
  pubnubPublishKey: field("PUBNUB_PUBLISH_KEY", optional, "With the next two, sends conversations' live events over PubNub."),
  pubnubSubscribeKey: field("PUBNUB_SUBSCRIBE_KEY", optional, "PubNub's subscribe key."),
  pubnubSecretKey: field("PUBNUB_SECRET_KEY", optional, "PubNub's secret key, which grants read tokens."),
  pubnubOrigin: field("PUBNUB_ORIGIN", address.default("https://ps.pndsn.com"), "PubNub's address."),
};
