import { createHmac, randomUUID } from "node:crypto";
import type { Hono } from "hono";
import type { z } from "zod";
import { collection, type Collection, type Company } from "./store.ts";

/** `base` is the address of this system, as the caller spelt it. */
export type Env = { Bindings: { company: Company; base: string } };

export type DemoConnection = { app: string; name: string; config: Record<string, string | number | boolean> };
type Addresses = { base: string; smtp: { host: string; port: number } };
export type Table = { title: string; columns: string[]; rows: string[][] };

/** What a service would post to the address that Heddle gave it. */
export type Delivery = { app: string; headers: Record<string, string>; body: string };

export type Fired = {
  summary: string;
  delivery?: Delivery;
  /** A form to fill in at Heddle's own service desk. */
  submission?: { form: string; answers: Record<string, string>; requester: string };
};

export type DemoEvent<Input extends z.ZodObject = z.ZodObject> = {
  name: string;
  title: string;
  description: string;
  /** Every field is optional, so one click fires it. */
  input: Input;
  /** The app whose polling triggers will find what it did. */
  polledApp?: string;
  fire(company: Company, input: z.output<Input>): Promise<Fired>;
};

/** A stand-in for one outside service, served under `/COMPANY/NAME`. */
export type DemoSystem = {
  name: string;
  title: string;
  routes?: Hono<Env>;
  connections(company: Company, addresses: Addresses): DemoConnection[];
  seed?(company: Company): Promise<void>;
  tables?(company: Company): Promise<Table[]>;
  events?: DemoEvent[];
};

export function defineEvent<Input extends z.ZodObject>(event: DemoEvent<Input>): DemoEvent<Input> {
  return event;
}

/** A request that the demo company cannot carry out. The message is for the person who made it. */
export class DemoError extends Error {}

export function credential(company: Company, name: string): string {
  return createHmac("sha256", company.secret).update(name).digest("hex").slice(0, 32);
}

export type Arrival = { id: string; at: string; system: string; title: string; text: string };

/** Those of one system, or of all. */
export function arrivals(company: Company, system = "all"): Collection<Arrival> {
  return collection(company, `arrival.${system}`);
}

/** Notes a write that reached one of the systems from outside. */
export async function arrive(company: Company, system: string, title: string, text = ""): Promise<void> {
  const arrival = { id: randomUUID(), at: new Date().toISOString(), system, title, text: text.slice(0, 4000) };
  await arrivals(company).put(arrival);
  await arrivals(company, system).put(arrival);
}

/** A page of a list, and the position of the next one if there is more. */
export function pageOf<Item>(items: Item[], start: number, size: number): { page: Item[]; next: number | undefined } {
  return { page: items.slice(start, start + size), next: start + size < items.length ? start + size : undefined };
}

export function randomId(prefix: string, length: number): string {
  return prefix + randomUUID().replaceAll("-", "").slice(-length).toUpperCase();
}

const SHOWN_ROWS = 200;

export function table(
  title: string,
  columns: string[],
  rows: (string | number | boolean | null | undefined)[][],
): Table {
  return { title, columns, rows: rows.slice(0, SHOWN_ROWS).map((row) => row.map((cell) => String(cell ?? ""))) };
}
