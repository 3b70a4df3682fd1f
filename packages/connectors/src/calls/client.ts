import { z } from "zod";
import { jsonApi, secret, serviceAddress, type ClientContext, type JsonApi } from "../kit/index.ts";

export const callsConfig = z
  .object({
    source: z.enum(["Gong", "signed webhook"]).default("Gong").meta({ title: "Calls come from" }),
    accessKey: z.string().trim().optional().meta({ title: "Gong access key", description: "For reading transcripts." }),
    accessKeySecret: secret("Gong access key secret").optional(),
    publicKey: z.string().trim().optional().meta({
      title: "Gong public key",
      description:
        'Shown when the automation rule uses "Signed JWT header". Without it, the address is the only secret.',
      "x-multiline": true,
    }),
    signingSecret: secret("Signing secret", "For a signed webhook: the key of its HMAC-SHA256 signature.").optional(),
    apiUrl: serviceAddress("https://api.gong.io", "Gong API address"),
  })
  .refine((config) => config.source !== "Gong" || (config.accessKey && config.accessKeySecret), {
    path: ["accessKey"],
    error: "Give Gong's access key and its secret",
  })
  .refine((config) => config.source === "Gong" || config.signingSecret, {
    path: ["signingSecret"],
    error: "Give a signing secret",
  });

export type CallsClient = { config: z.output<typeof callsConfig>; gong: JsonApi };

export function createCallsClient({ config, fetch }: ClientContext<z.output<typeof callsConfig>>): CallsClient {
  const authorization = `Basic ${Buffer.from(`${config.accessKey}:${config.accessKeySecret}`).toString("base64")}`;
  return { config, gong: jsonApi({ service: "Gong", fetch, baseUrl: config.apiUrl, headers: { authorization } }) };
}
