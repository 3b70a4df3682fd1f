import type { Catalog, Schemas, StepEntry, TriggerEntry } from "../../catalog/catalog.ts";
import { schemasFor } from "../../catalog/schemas-for.ts";
import type { ObjectExpression } from "../../tree/expression.ts";
import { typeOfInput, typeOfSchema } from "../../types/from-schema.ts";
import type { Type } from "../../types/type.ts";

type Signature = { input: Type; output: Type };

const signatures = new WeakMap<Schemas, Signature>();

/** The types that a step or trigger takes and gives, found in one look-up once they have been worked out. */
export function signatureOf(catalog: Catalog, entry: StepEntry | TriggerEntry, given: ObjectExpression): Signature {
  const schemas = schemasFor(catalog, entry, given);
  let signature = signatures.get(schemas);
  if (!signature)
    signatures.set(schemas, (signature = { input: typeOfInput(schemas.input), output: typeOfSchema(schemas.output) }));
  return signature;
}
