import type { Diagnostic } from "@heddle/language";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import type { OperationInput, OperationName, OperationOutput } from "@heddle/platform";
import { Failure, usageFailure } from "../failure.ts";

type ErrorBody = { code: string; message: string; details?: { diagnostics?: Diagnostic[] } };

/** The server said no. */
export class Refusal extends Failure {
  readonly code: string;
  readonly diagnostics: Diagnostic[];

  constructor({ code, message, details }: ErrorBody) {
    super(message);
    this.code = code;
    this.diagnostics = details?.diagnostics ?? [];
  }
}

export function serverUrl(): string {
  const given = process.env.HEDDLE_URL?.trim() ?? "";
  if (!/^https?:\/\//.test(given) || !URL.canParse(given)) {
    throw usageFailure("Set HEDDLE_URL to the server's address, such as http://127.0.0.1:3000.");
  }
  return new URL(given).origin;
}

export async function api<Name extends OperationName>(
  name: Name,
  input: OperationInput<Name>,
): Promise<OperationOutput<Name>> {
  const url = serverUrl();
  const token = process.env.HEDDLE_TOKEN?.trim();
  if (!token) throw usageFailure("Set HEDDLE_TOKEN to an API key. Make one in Settings, under API keys.");
  const response = await fetch(`${url}/api/rpc/${name}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: stringifyJson(input),
  }).catch((error: Error) => {
    const reason = (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.message;
    throw new Failure(`Cannot reach ${url} (${reason}). Check HEDDLE_URL, and that the server is running.`);
  });
  if (!response.headers.get("content-type")?.includes("json")) {
    throw new Failure(`${url} answered ${response.status}, but not as Heddle does. Check HEDDLE_URL, or try again.`);
  }
  const body = parseJson(await response.text());
  if (!response.ok) throw new Refusal((body as unknown as { error: ErrorBody }).error);
  return body as OperationOutput<Name>;
}
