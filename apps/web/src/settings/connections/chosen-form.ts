import type { JsonObject, JsonSchema } from "@heddle/language";

/** The form as it is for the choices made in it, such as a kind of sign-in, and the fields that those leave out. */
export function chosenForm(form: JsonSchema, config: JsonObject): { form: JsonSchema; unused: string[] } {
  const properties = { ...form.properties };
  const required = [...(form.required ?? [])];
  const unused: string[] = [];
  for (const [key, { "x-choices": choices, default: standard }] of Object.entries(properties)) {
    const chosen = choices?.[String(config[key] ?? standard)];
    if (!choices || !chosen) continue;
    required.push(key, ...chosen.required);
    for (const name of new Set(Object.values(choices).flatMap(({ fields }) => Object.keys(fields)))) {
      const title = chosen.fields[name];
      if (title) properties[name] = { ...properties[name], title };
      else unused.push(name);
    }
  }
  for (const name of unused) delete properties[name];
  return { form: { ...form, properties, required }, unused };
}
