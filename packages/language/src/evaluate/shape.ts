import { alternativesOf, typesOf } from "../catalog/resolve-schema.ts";
import type { JsonSchema, Sink } from "../catalog/schema.ts";

const roots = new WeakMap<JsonSchema, Shape>();

/** What a run needs to know about one place in a schema. Its parts are worked out when first asked for. */
export class Shape {
  readonly sink: Sink | undefined;
  /** The input beside it that holds its headers, if it is a request's body. */
  readonly typedBy: string | undefined;
  readonly secret: boolean;
  /** Leaving a field out of it widens what it matches. */
  readonly filter: boolean;
  readonly allowsNull: boolean;
  /** The fields that every alternative requires. */
  readonly required: string[];
  readonly #options: JsonSchema[];
  readonly #root: JsonSchema;
  readonly #fields = new Map<string, Shape | undefined>();
  #others: { shape: Shape | undefined } | undefined;
  #item: { shape: Shape | undefined } | undefined;

  static of(root: JsonSchema): Shape {
    let shape = roots.get(root);
    if (!shape) roots.set(root, (shape = new Shape([root], root)));
    return shape;
  }

  private constructor(schemas: JsonSchema[], root: JsonSchema) {
    const options = schemas.flatMap((schema) => alternativesOf(schema, root));
    const requiredBy = options.map((option) => (Array.isArray(option.required) ? option.required : []));
    this.#options = options;
    this.#root = root;
    this.sink = options.find((option) => option["x-sink"])?.["x-sink"];
    this.typedBy = options.find((option) => option["x-typed-by"])?.["x-typed-by"];
    this.secret = options.some((option) => option["x-secret"]);
    this.filter = options.some((option) => option["x-filter"]);
    this.allowsNull = options.some((option) => typesOf(option)?.includes("null") || option.enum?.includes(null));
    this.required = (requiredBy[0] ?? []).filter((key) => requiredBy.every((keys) => keys.includes(key)));
  }

  field(key: string): Shape | undefined {
    if (this.#fields.has(key)) return this.#fields.get(key);
    const listed = this.#part(({ properties }) => properties && Object.hasOwn(properties, key) && properties[key]);
    // Only listed fields are remembered, since data can bring any number of others.
    if (listed) this.#fields.set(key, listed);
    return listed ?? (this.#others ??= { shape: this.#part((option) => option.additionalProperties) }).shape;
  }

  get item(): Shape | undefined {
    return (this.#item ??= { shape: this.#part((option) => option.items) }).shape;
  }

  #part(pick: (option: JsonSchema) => JsonSchema | boolean | undefined): Shape | undefined {
    const parts = this.#options.map(pick).filter((part) => typeof part === "object" && part !== null);
    return parts.length > 0 ? new Shape(parts, this.#root) : undefined;
  }
}
