import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
  type QuickJSWASMModule,
} from "quickjs-emscripten-core";
import { answer, BORROWED } from "./borrowed.ts";
import { PRELUDE } from "./prelude.ts";
import { MEMORY_LIMIT_MB } from "./protocol.ts";

const PAGES_PER_MB = 16;
const INITIAL_MB = 16;
const STACK_BYTES = 1024 * 1024;

type Memory = { buffer: ArrayBuffer };
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  Memory: new (pages: { initial: number; maximum: number }) => Memory;
};

/** QuickJS's own memory limit does not hold, so each has a WebAssembly memory that cannot grow past the cap. */
export type Machine = { quickjs: QuickJSWASMModule; memory: Memory };

/** A fresh JavaScript world, used for one run. Its user sets the two callbacks. */
export type Sandbox = {
  machine: Machine;
  context: QuickJSContext;
  /** The prelude's function that leads in. */
  enter: QuickJSHandle;
  onSend(id: number, name: string, text: string): void;
  shouldStop(): boolean;
};

const compiled = readFile(createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm")).then(
  (bytes) => WebAssembly.compile(bytes),
);

export async function createMachine(): Promise<Machine> {
  const memory = new WebAssembly.Memory({
    initial: INITIAL_MB * PAGES_PER_MB,
    maximum: MEMORY_LIMIT_MB * PAGES_PER_MB,
  });
  const options = { wasmModule: await compiled, wasmMemory: memory, emscriptenModule: { printErr() {} } };
  return {
    quickjs: await newQuickJSWASMModuleFromVariant(
      newVariant(variant as unknown as QuickJSSyncVariant, options as object),
    ),
    memory,
  };
}

export function hasGrown({ memory }: Machine): boolean {
  return memory.buffer.byteLength > INITIAL_MB * 2 ** 20;
}

export function isNearlyFull({ memory }: Machine): boolean {
  return memory.buffer.byteLength > MEMORY_LIMIT_MB * 0.8 * 2 ** 20;
}

export function createSandbox(machine: Machine): Sandbox {
  const context = machine.quickjs.newContext();
  const sandbox: Sandbox = { machine, context, enter: context.undefined, onSend() {}, shouldStop: () => false };
  context.runtime.setMaxStackSize(STACK_BYTES);
  context.runtime.setInterruptHandler(() => sandbox.shouldStop());
  const send = context.newFunction("send", (id, name, text) =>
    sandbox.onSend(context.getNumber(id), context.getString(name), context.getString(text)),
  );
  const prelude = context.unwrapResult(context.evalCode(PRELUDE, "prelude.js"));
  sandbox.enter = context.unwrapResult(context.callFunction(prelude, context.undefined, send));
  prelude.dispose();
  send.dispose();
  return sandbox;
}

/** Gives the world `Intl`, `URL` and the like, which the host computes. */
export function lendBuiltIns({ context }: Sandbox): void {
  const ask = context.newFunction("ask", (request) => context.newString(answer(context.getString(request))));
  const install = context.unwrapResult(context.evalCode(BORROWED, "borrowed.js"));
  context.unwrapResult(context.callFunction(install, context.undefined, ask)).dispose();
  install.dispose();
  ask.dispose();
}

/** Frees the world, and says whether its machine can make another. */
export function recycle({ context, enter }: Sandbox): boolean {
  try {
    enter.dispose();
    context.dispose();
    return true;
  } catch {
    return false;
  }
}
