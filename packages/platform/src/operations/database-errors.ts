import { OperationError } from "./error.ts";

type DatabaseError = {
  code?: string;
  message?: string;
  meta?: { driverAdapterError?: { cause?: { originalCode?: string } } };
};

/** The refusal for a database error that the caller's input caused, by Prisma's code or Postgres's. */
export function refusalFor(error: unknown): OperationError | undefined {
  const { code, meta, message } = (error ?? {}) as DatabaseError;
  // Prisma gives no code when it cannot encode half of a surrogate pair.
  if (/^JSON Error: .*(hex escape|surrogate)/m.test(message ?? "")) {
    return new OperationError("invalid_input", "A text holds half of a Unicode character. Send it whole.");
  }
  switch (meta?.driverAdapterError?.cause?.originalCode ?? code) {
    case "22021":
    case "22P05":
      return new OperationError("invalid_input", "A name or id holds a NUL character. Remove it.");
    case "22003":
    case "22008":
    case "P2020":
      return new OperationError("invalid_input", "A number or date is out of range. Use a smaller one.");
    case "54000":
      return new OperationError("invalid_input", "A name or id is too long. Use a shorter one.");
    case "P2025":
      return new OperationError("not_found", "That does not exist in this workspace. Check the id against the list.");
    case "23505":
      return new OperationError("conflict", "That already exists. Change the existing one, or use another name.");
    default:
      return undefined;
  }
}
