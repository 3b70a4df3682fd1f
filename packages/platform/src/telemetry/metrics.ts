import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";

const registry = new Registry();
const registers = [registry];
const SECONDS = [0.005, 0.025, 0.1, 0.5, 2, 10, 60, 600];

/** This process's own counts. No label names a tenant. */
export const metrics = {
  runsStarted: new Counter({
    name: "heddle_runs_started_total",
    help: "Runs accepted.",
    labelNames: ["source"],
    registers,
  }),
  runsEnded: new Counter({ name: "heddle_runs_ended_total", help: "Runs ended.", labelNames: ["status"], registers }),
  runsAdvancing: new Gauge({ name: "heddle_runs_advancing", help: "Runs being worked on now.", registers }),
  stepSeconds: new Histogram({
    name: "heddle_step_seconds",
    help: "Time taken by one attempt of a step.",
    labelNames: ["outcome"],
    buckets: SECONDS,
    registers,
  }),
  webhooksRefused: new Counter({
    name: "heddle_webhooks_refused_total",
    help: "Deliveries refused.",
    labelNames: ["code"],
    registers,
  }),
  jobFailures: new Counter({
    name: "heddle_job_failures_total",
    help: "Failed maintenance jobs.",
    labelNames: ["job"],
    registers,
  }),
};

let watchingProcess = false;

/** In Prometheus's text format. */
export async function metricsText(): Promise<{ contentType: string; text: string }> {
  if (!watchingProcess) collectDefaultMetrics({ register: registry });
  watchingProcess = true;
  return { contentType: registry.contentType, text: await registry.metrics() };
}
