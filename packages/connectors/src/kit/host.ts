import type { Json, JsonSchema } from "@heddle/language";
import type { DeskService } from "../desk/service.ts";

/** Heddle's own services, already limited to one tenant. The platform implements them. */
export type HostServices = {
  tenantId: string;
  files: {
    save(file: { name: string; mediaType: string; bytes: Uint8Array }): Promise<{ url: string }>;
    /** The bytes behind an address that `save` gave. Any other address gives `undefined`. */
    read(url: string): Promise<Uint8Array | undefined>;
  };
  desk: DeskService;
  /** One call to the workspace's model. A refusal, a cut-off reply or a failure is a `StepError`. */
  model(request: ModelRequest): Promise<AssistantTurn>;
  /** The programs that the operator lets tenants run as MCP servers, by name. */
  localCommands: Record<string, { command: string; args: string[]; env?: Record<string, string> }>;
};

export type ModelTool = { name: string; description: string; parameters: JsonSchema };

/** `raw` is the provider's own form of the turn, which must be sent back untouched. */
export type AssistantTurn = {
  role: "assistant";
  text: string;
  calls: { id: string; name: string; arguments: string }[];
  raw: Json;
};

export type ModelTurn =
  | { role: "user"; text: string }
  | AssistantTurn
  | { role: "tool"; results: { id: string; text: string; isError?: boolean }[] };

export type ModelRequest = { instructions: string; turns: ModelTurn[]; tools?: ModelTool[]; signal: AbortSignal };
