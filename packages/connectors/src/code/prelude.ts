import { INTEGER_MARK } from "./protocol.ts";

/**
 * Runs inside the sandbox, before the user's code. It is handed the one function that leads out, and gives back the
 * one that leads in. Only numbers and text cross, and the host trusts nothing that comes from here.
 */
export const PRELUDE = `(send) => {
  const MARK = ${JSON.stringify(INTEGER_MARK)};
  const read = (text) => JSON.parse(text, text.includes(MARK) ? (_, value) => (value?.[MARK] ? BigInt(value[MARK]) : value) : undefined);
  const write = (whole) => JSON.stringify(whole, (key, value) => {
    if (typeof value === "bigint") return { [MARK]: String(value) };
    const lost = typeof value === "number" ? !Number.isFinite(value) && value : (value instanceof Map || value instanceof Set || value instanceof Promise) && "a " + value.constructor.name;
    if (lost !== false) throw new TypeError((key ? '"' + key + '"' : "The value") + " is " + lost + ", which is not data");
    return value;
  }) ?? "null";
  const waiting = [];
  const call = (step, input = {}, options) => new Promise((resolve, reject) => {
    if (options !== undefined) throw new TypeError(step + " takes no options inside code. Make it a step of the workflow");
    const text = write(input);
    send(waiting.push({ step, resolve, reject }) - 1, step, text);
  });
  const fail = (error) => {
    const line = /code\\.ts:(\\d+)/.exec(error?.stack ?? "")?.[1];
    const words = error instanceof Error ? (error.name === "Error" ? "" : error.name + ": ") + error.message : typeof error === "object" ? JSON.stringify(error) : String(error);
    send(-1, "failed", words + (line ? " (line " + line + " of the code)" : ""));
  };
  const ignore = () => {};
  globalThis.console = { log: ignore, info: ignore, warn: ignore, error: ignore, debug: ignore };
  globalThis.structuredClone = (value) => read(write(value));
  return (id, first, second, run) => {
    if (id >= 0) {
      const { step, resolve, reject } = waiting[id];
      return first ? resolve(read(second)) : reject(Object.assign(new Error(second), { step }));
    }
    for (const app of first ? first.split(",") : []) {
      globalThis[app] = new Proxy({}, { get: (_, name) => (typeof name === "string" && name !== "then" && name !== "toJSON" ? (...args) => call(app + "." + name, ...args) : undefined) });
    }
    (async () => send(-1, "done", write(await run(read(second)))))().catch(fail);
  };
}`;
