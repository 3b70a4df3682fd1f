import type { Diagnostic, Expression, Json, JsonSchema } from "@heddle/language";
import { createContext, use } from "react";
import type { Look } from "@/canvas/node-look";

/** A name that a field can take its value from. */
export type DataSource = { name: string; label: string; look: Look; schema: JsonSchema; sample?: Json };

/** `isEmpty` is for a trigger, which is set up before there is any data. */
export type DataScope = { sources: DataSource[]; isEmpty?: true; schemaOf(expression: Expression): JsonSchema };

export type FieldProblem = Pick<Diagnostic, "severity" | "message" | "input" | "choices" | "fix"> & {
  code?: Diagnostic["code"];
};

export type FormSettings = {
  /** What `$ref`s are resolved in. */
  root: JsonSchema;
  /** Without it, the form takes plain values only. */
  data?: DataScope;
  problems: FieldProblem[];
  onFix?(fix: NonNullable<Diagnostic["fix"]>): void;
  /** The connection that pickers look in. */
  connection?: string;
  readOnly?: boolean;
};

export const FormContext = createContext<FormSettings>({ root: {}, problems: [] });

export function useForm(): FormSettings {
  return use(FormContext);
}

export type ControlProps = {
  schema: JsonSchema;
  value: Expression | undefined;
  onChange(value: Expression | undefined): void;
  /** Dotted, as diagnostics give it. */
  path: string;
  label: string;
  id?: string;
  describedBy?: string;
  invalid?: boolean;
  required?: boolean;
};

export function ariaOf({ id, label, describedBy, invalid }: ControlProps): {
  id?: string;
  "aria-label": string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
} {
  return { id, "aria-label": label, "aria-describedby": describedBy, "aria-invalid": invalid || undefined };
}
