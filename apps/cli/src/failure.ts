/** A problem that is told to the user as one sentence, with no stack trace. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** The call itself is wrong. */
export function usageFailure(message: string): Failure {
  return new Failure(message, 2);
}

/** Progress goes to standard error, so that standard output holds only the result. */
export function progress(message: string): void {
  process.stderr.write(`${message}\n`);
}
