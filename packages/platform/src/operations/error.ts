export const ERROR_STATUS = {
  invalid_input: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unsupported_media_type: 415,
  /** Well formed, but it cannot be done: a workflow with errors, or an outside service that refused. */
  unprocessable: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A refusal that the caller may see. Its message says what to do next. */
export class OperationError extends Error {
  override readonly name = "OperationError";
  readonly code: ErrorCode;
  /** `retryAfterSeconds` here becomes the `Retry-After` header. */
  readonly details: Record<string, unknown> | undefined;

  constructor(code: ErrorCode, message: string, details?: Record<string, unknown>) {
    super(message);
    this.code = code;
    this.details = details;
  }

  get status(): (typeof ERROR_STATUS)[ErrorCode] {
    return ERROR_STATUS[this.code];
  }

  toJSON(): { code: ErrorCode; message: string; details?: Record<string, unknown> } {
    return { code: this.code, message: this.message, details: this.details };
  }
}

export function notFound(kind: string): OperationError {
  return new OperationError("not_found", `There is no such ${kind} in this workspace. Check the id against the list.`);
}
