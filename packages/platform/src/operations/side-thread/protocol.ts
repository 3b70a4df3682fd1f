import type { Principal } from "../../access/principal.ts";
import type { OperationError } from "../error.ts";

/** Data crosses as JSON text, which costs the main thread far less than a clone of a large tree. */
export type SideRequest = { id: number; principal: Principal; name: string; input: string };

export type SideReply = { id: number } & ({ output: string } | { refusal: string } | { fault: string });

export type Refusal = ReturnType<OperationError["toJSON"]>;
