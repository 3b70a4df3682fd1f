import { isJsonObject, type Json, type JsonObject } from "@heddle/language/values/json";
import { z } from "zod";

/** Any JSON value, big integers included. */
export function jsonValue(): z.ZodType<Json, Json> {
  return z.custom<Json>((value) => value !== undefined, "Give a value");
}

/** An object with any fields. */
export function jsonObject(): z.ZodType<JsonObject, JsonObject> {
  return z.custom<JsonObject>(isJsonObject, "Give an object").meta({ type: "object", additionalProperties: true });
}

/** A credential in a connection's form. */
export function secret(title: string, description?: string): z.ZodString {
  return z.string().trim().min(1).meta({ title, description, "x-secret": true });
}

export function webAddress(): z.ZodURL {
  return z.url({ protocol: /^https?$/, error: "Give an address that starts with https:// or http://" });
}

/** Where a service is. It is tucked away, since few people need anything but the default. */
export function serviceAddress(standard: string, title = "Service address"): z.ZodDefault<z.ZodURL> {
  return webAddress().default(standard).meta({ title, "x-advanced": true });
}
