import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { sameText } from "@heddle/connectors/kit/signatures";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { type Key, keysOf } from "./keyring.ts";

const CIPHER = "aes-256-gcm";

/** Encrypts text for one tenant: copied into another tenant's row, it does not open. */
export function seal(platform: Platform, tenantId: string, text: string): string {
  const [key] = keysOf(platform);
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key.encrypting, nonce).setAAD(Buffer.from(tenantId));
  const encrypted = Buffer.concat([cipher.update(text), cipher.final()]);
  return [key.id, ...[nonce, cipher.getAuthTag(), encrypted].map((part) => part.toString("base64url"))].join(".");
}

export function unseal(platform: Platform, tenantId: string, sealed: string): string {
  const [keyId, ...parts] = sealed.split(".");
  const [nonce, tag, encrypted] = parts.map((part) => Buffer.from(part, "base64url")) as [Buffer, Buffer, Buffer];
  const key = keysOf(platform).find(({ id }) => id === keyId);
  if (!key) {
    throw new OperationError(
      "unavailable",
      "A secret was encrypted with a key that this server does not have. The operator must restore secret.key to the data folder.",
    );
  }
  const decipher = createDecipheriv(CIPHER, key.encrypting, nonce, { authTagLength: 16 });
  decipher.setAAD(Buffer.from(tenantId)).setAuthTag(tag);
  return Buffer.concat([decipher.update(encrypted), decipher.final()]).toString();
}

export function sealJson(platform: Platform, tenantId: string, value: object): string {
  return seal(platform, tenantId, JSON.stringify(value));
}

export function unsealJson<Value>(platform: Platform, tenantId: string, sealed: string): Value {
  return JSON.parse(unseal(platform, tenantId, sealed)) as Value;
}

function signWith(key: Key, text: string): string {
  return createHmac("sha256", key.signing).update(text).digest("base64url");
}

export function sign(platform: Platform, text: string): string {
  return signWith(keysOf(platform)[0], text);
}

export function isSigned(platform: Platform, text: string, signature: string): boolean {
  return keysOf(platform).some((key) => sameText(signature, signWith(key, text)));
}
