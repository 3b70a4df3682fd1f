import { type Attributes, context, SpanStatusCode, type Tracer } from "@opentelemetry/api";
import type { Platform } from "../kernel/platform.ts";

let tracer: Tracer | undefined;

/** Sends spans to the operator's collector, if there is one. */
export async function startTracing(platform: Platform): Promise<void> {
  const endpoint = platform.settings.otlpEndpoint;
  if (!endpoint) return;
  const [sdk, { OTLPTraceExporter }, { resourceFromAttributes }, { AsyncLocalStorageContextManager }] =
    await Promise.all([
      import("@opentelemetry/sdk-trace"),
      import("@opentelemetry/exporter-trace-otlp-http"),
      import("@opentelemetry/resources"),
      import("@opentelemetry/context-async-hooks"),
    ]);
  const exporter = new OTLPTraceExporter({ url: `${endpoint.replace(/\/$/, "")}/v1/traces` });
  const provider = new sdk.TracerProvider({
    resource: resourceFromAttributes({ "service.name": "heddle" }),
    spanProcessors: [new sdk.BatchSpanProcessor({ exporter })],
  });
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  tracer = provider.getTracer("heddle");
  platform.onClose(() => {
    tracer = undefined;
    return provider.shutdown();
  });
}

/** Runs `work` in a span. Attributes are ids and names: never a tenant's data, and so never an error's text. */
export function traced<Result>(name: string, attributes: Attributes, work: () => Promise<Result>): Promise<Result> {
  if (!tracer) return work();
  return tracer.startActiveSpan(name, { attributes }, async (span) => {
    try {
      return await work();
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}
