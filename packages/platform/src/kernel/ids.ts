import { hash, randomBytes, randomUUID } from "node:crypto";

/** Unique, and in order of creation to the millisecond, which keeps indexes compact. */
export function newId(prefix: string): string {
  const random = randomUUID();
  return `${prefix}_${Date.now().toString(36)}${random.slice(0, 8)}${random.slice(-8)}`;
}

/** 256 random bits, safe in a URL. */
export function newToken(): string {
  return randomBytes(32).toString("base64url");
}

/** What is stored in place of a token. */
export function hashToken(token: string): string {
  return hash("sha256", token);
}
