import type { DiagnosticCode } from "../diagnostic.ts";
import type { Type } from "../../types/type.ts";

/** One way in which a value does not fit where it is put. The path starts from that value. */
export type Misfit = { path: (string | number)[]; severity: "error" | "warning" } & (
  | { kind: "type"; found: Type; wanted: Type }
  | { kind: "empty"; found: Type; wanted: Type }
  /** `standIn` is a `""` or 0 beside real values, as `?? ""` gives. */
  | {
      kind: "value";
      standIn?: boolean;
      code: DiagnosticCode;
      problem: string;
      suggestions?: string[];
      certain?: string;
    }
  | { kind: "missing"; wanted: Type }
  | { kind: "unknown"; choices: string[]; suggestions: string[]; certain?: string; advice?: string; refusal?: string }
);

export function under(key: string | number, misfits: Misfit[]): Misfit[] {
  return misfits.length === 0 ? misfits : misfits.map((misfit) => ({ ...misfit, path: [key, ...misfit.path] }));
}
