import type { OperationOutput } from "@/api";

export type Connection = OperationOutput<"connections.list">["connections"][number];
export type ConnectionType = OperationOutput<"connections.types">["types"][number];

export const CONNECTION_AFFECTS = ["connections", "catalog", "templates"];
