import { z } from "zod";
import { defineTrigger, type JsonApi } from "../kit/index.ts";
import { listAll } from "./client.ts";
import { userOutput, wireUser } from "./users.ts";

/** Okta's search catches up with new users in its own time. */
const OVERLAP_MS = 10 * 60_000;

type State = { from: number; seen: string[] };

export const userCreated = defineTrigger({
  name: "userCreated",
  title: "User created",
  description: "When a new user is added to Okta, as when an employee is hired or joins.",
  summary: "An Okta user is created",
  delivery: "poll",
  everyMs: 60_000,
  input: z.object({}),
  output: z.object({ user: userOutput }),
  async poll(okta: JsonApi, _input, memory, signal) {
    const began = Date.now();
    const state = ((await memory.get(["state"])).get("state") ?? { from: 0, seen: [] }) as State;
    const from = Math.max(state.from, memory.since);
    const search = `created ge "${new Date(from).toISOString()}"`;
    const users = await listAll(okta, "/users", wireUser, { signal, query: { search, limit: 200 } });
    memory.set("state", { from: began - OVERLAP_MS, seen: users.map((user) => user.id) });

    const seen = new Set(state.seen);
    const fresh = users.filter((user) => !seen.has(user.id) && Date.parse(user.createdAt) >= from);
    const writes = fresh.length > 0 ? await memory.ownWrites(from - OVERLAP_MS) : [];
    const ours = new Set(writes.map(({ input }) => String(input.login ?? input.email).toLowerCase()));
    return fresh
      .filter((user) => !ours.has(user.login.toLowerCase()))
      .map((user) => ({ key: user.id, data: { user } }));
  },
});
