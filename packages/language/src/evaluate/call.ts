import type { Budget } from "./limits.ts";
import { type Naming, toText } from "./text.ts";
import type { Value } from "./value.ts";

export type Callback = (...args: Value[]) => Value;

/** What a method or a library function is given beside its arguments. */
export type Call = {
  budget: Budget;
  now(): string;
  /** The first argument, when that is a function. */
  callback: Callback | undefined;
  /** Names what the method was called on. */
  target: Naming;
  argument(position: number): string;
};

export type LibraryFunction = (args: Value[], call: Call) => Value;
export type Method<Target> = (target: Target, args: Value[], call: Call) => Value;

export function textArgument(args: Value[], position: number, call: Call): string {
  return toText(args[position], () => call.argument(position));
}

export function table<Entry>(entries: Record<string, Entry>): ReadonlyMap<string, Entry> {
  return new Map(Object.entries(entries));
}
