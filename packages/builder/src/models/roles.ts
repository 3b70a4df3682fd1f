/** `steps` is the model behind a workflow's own AI steps. */
export const ROLES = ["converse", "plan", "examples", "audit", "steps"] as const;

export type Role = (typeof ROLES)[number];

export const DEFAULT_MODELS: Record<"openai" | "anthropic", Record<Role, string>> = {
  openai: {
    converse: "gpt-6.2-sol",
    plan: "gpt-6.3-astra",
    examples: "gpt-6.1-terra",
    audit: "gpt-6.1-terra",
    steps: "gpt-6.1-terra",
  },
  anthropic: {
    converse: "claude-sonnet-5-6",
    plan: "claude-opus-5-6",
    examples: "claude-haiku-5-5",
    audit: "claude-haiku-5-5",
    steps: "claude-sonnet-5-6",
  },
};
