import { createRateLimiter, hashToken, perPlatform, type Platform } from "@heddle/platform";

const MINUTE_MS = 60_000;

const limits = perPlatform(() => ({
  address: createRateLimiter({ count: 300, windowMs: MINUTE_MS, what: "sign-in requests from your address" }),
  guesses: createRateLimiter({ count: 10, windowMs: 15 * MINUTE_MS, what: "wrong passwords" }),
  // Higher, so that one stranger cannot lock a person out, while many still cannot guess freely.
  guessesFromAnywhere: createRateLimiter({ count: 100, windowMs: 15 * MINUTE_MS, what: "wrong passwords" }),
  mails: createRateLimiter({ count: 5, windowMs: 15 * MINUTE_MS, what: "mails to that address" }),
  creations: createRateLimiter({
    count: 100,
    windowMs: 60 * MINUTE_MS,
    what: "new accounts or clients from your address",
  }),
}));

type Attempt = { route: string; address: string; account: string };

/** Counts the attempt, or refuses it. Gives what to call if it succeeds. */
export function throttleAttempt(platform: Platform, { route, address, ...attempt }: Attempt): () => void {
  const limit = limits(platform);
  const account = hashToken(attempt.account.trim().toLowerCase());
  limit.address.take(address);

  if (route === "request-password-reset" || route === "send-verification-email") limit.mails.take(account);
  if (route === "sign-up/email" || route === "oauth2/register") limit.creations.take(address);
  if (route !== "sign-in/email" && route !== "change-password") return () => {};

  limit.guesses.take(`${account} ${address}`);
  limit.guessesFromAnywhere.take(account);
  return () => {
    limit.guesses.forget(`${account} ${address}`);
    limit.guessesFromAnywhere.forget(account);
  };
}
