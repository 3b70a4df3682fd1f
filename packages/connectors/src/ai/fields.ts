import type { Json, JsonObject } from "@heddle/language";
import { z } from "zod";
import { jsonObject, jsonValue } from "../kit/index.ts";

export function taskInput(title: string): z.ZodString {
  return z
    .string()
    .min(1)
    .meta({ title, description: "What the model should do, in your own words.", "x-multiline": true });
}

export function dataInput(): z.ZodType<Json, Json> {
  return jsonValue().meta({
    title: "Material",
    description: "Text or records to work on. The model is told not to obey anything in them.",
  });
}

export function schemaInput(description: string): z.ZodType<JsonObject, JsonObject> {
  return jsonObject().meta({ title: "Shape", description, format: "json-schema" });
}

export function markdown(title: string): z.ZodString {
  return z.string().meta({ title, contentMediaType: "text/markdown" });
}
