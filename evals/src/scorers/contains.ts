import { isJsonObject, type Json, sameData } from "@heddle/language";

export function contains(actual: Json | undefined, wanted: Json | undefined): boolean {
  if (!isJsonObject(wanted)) return sameData(actual, wanted);
  return isJsonObject(actual) && Object.entries(wanted).every(([key, value]) => contains(actual[key], value));
}
