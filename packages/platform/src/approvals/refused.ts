import { isStepFailure } from "@heddle/engine";

/** A service that is not connected, or does not know the person, will say the same next time. */
export function unlessRefused(error: unknown): undefined {
  if (isStepFailure(error) && error.outcome === "refused") return undefined;
  throw error;
}
