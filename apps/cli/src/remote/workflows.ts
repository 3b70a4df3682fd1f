import type { OperationOutput } from "@heddle/platform";
import { Failure } from "../failure.ts";
import { api } from "./api.ts";

export type Listed = OperationOutput<"workflows.list">["workflows"][number];

export async function allWorkflows(): Promise<Listed[]> {
  const all: Listed[] = [];
  for (;;) {
    const { workflows, total } = await api("workflows.list", { limit: 500, offset: all.length });
    all.push(...workflows);
    if (workflows.length === 0 || all.length >= total) return all;
  }
}

export async function workflowIdOf(nameOrId: string): Promise<string> {
  const matches = (await allWorkflows()).filter(
    ({ id, name }) => id === nameOrId || name.toLowerCase() === nameOrId.toLowerCase(),
  );
  if (matches.length > 1)
    throw new Failure(`Several workflows have that name. Give an id: ${matches.map(({ id }) => id).join(", ")}.`);
  if (!matches[0]) throw new Failure(`No workflow has the name or id "${nameOrId}". \`heddle pull\` fetches them all.`);
  return matches[0].id;
}
