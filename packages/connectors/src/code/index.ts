import { z } from "zod";
import { defineConnector, defineStep, type HostServices, jsonValue } from "../kit/index.ts";
import { CPU_LIMIT_MS, MAX_SOURCE_LENGTH, MEMORY_LIMIT_MB } from "./protocol.ts";
import { runCode } from "./run-code.ts";

const run = defineStep({
  name: "run",
  title: "Run code",
  description:
    "Runs a TypeScript function in a sandbox, to transform or compute what expressions cannot. It sees only its input " +
    `and the workspace's steps, and gets ${CPU_LIMIT_MS / 1000} s of computing time and ${MEMORY_LIMIT_MB} MB.`,
  summary: "Run code",
  // Whatever it writes, it writes through calls that are journaled one by one.
  effect: "read",
  input: z.object({
    input: jsonValue().meta({ title: "Input", description: "The values that the code needs." }).optional(),
    run: z.string().max(MAX_SOURCE_LENGTH).meta({ title: "Code", format: "code" }),
  }),
  output: jsonValue(),
  run: (host: HostServices, input, context) => runCode(input, context, host.tenantId),
});

export const code = defineConnector({
  name: "code",
  title: "Code",
  description: "Run your own TypeScript, in a sandbox.",
  connection: "none",
  config: z.object({}),
  client: ({ host }) => host,
  steps: [run],
});
