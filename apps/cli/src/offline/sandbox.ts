import type { RehearsalOptions } from "@heddle/engine";

/** Loaded only for a workflow that has code in it. */
export const runCode: NonNullable<RehearsalOptions["runCode"]> = async (input, context) =>
  (await import("@heddle/connectors/code/run-code")).runCode(input, context);
