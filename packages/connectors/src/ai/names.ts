export const AGENT_STEP = "ai.agent";
