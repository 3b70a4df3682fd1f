export function buildIfStale(name: "launcher" | "main"): Promise<void>;
