import { readFileSync } from "node:fs";
import type { TLSConfig } from "@temporalio/client";
import type { Settings } from "../settings/settings.ts";

/** How clients and workers alike reach Temporal. An API key or a certificate turns TLS on. */
export function temporalConnection(settings: Settings): { address: string; apiKey?: string; tls?: TLSConfig } {
  const { temporalAddress: address, temporalApiKey: apiKey, temporalCertificate, temporalKey, temporalCa } = settings;
  if (!settings.temporalTls && !apiKey && !temporalCertificate && !temporalCa) return { address };
  const tls: TLSConfig = {};
  if (temporalCa) tls.serverRootCACertificate = readFileSync(temporalCa);
  if (temporalCertificate) {
    tls.clientCertPair = {
      crt: readFileSync(temporalCertificate),
      key: readFileSync(temporalKey ?? temporalCertificate),
    };
  }
  return { address, apiKey, tls };
}
