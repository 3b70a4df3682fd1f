import { styleText } from "node:util";
import type { Diagnostic } from "@heddle/language";
import { stringifyJson } from "@heddle/language/values/json";

export type OutputOptions = { json?: boolean };

export function printJson(value: unknown): void {
  console.log(stringifyJson(value, 2));
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function hasErrors(diagnostics: Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === "error");
}

/** Each diagnostic with the source lines that it is about. */
export async function describeDiagnostics(file: string, source: string, diagnostics: Diagnostic[]): Promise<string> {
  const { codeFrameColumns } = await import("@babel/code-frame");
  const describe = ({ severity, code, message, line, column, endLine, endColumn }: Diagnostic): string => {
    const label = styleText(severity === "error" ? "red" : "yellow", severity);
    const heading = `${[file, line, column].filter(Boolean).join(":")} ${label} ${code}: ${message}`;
    if (!line) return heading;
    const end = endLine === line ? { line, column: endColumn } : undefined;
    return `${heading}\n${codeFrameColumns(source, { start: { line, column }, end }, { linesAbove: 1, linesBelow: 1 })}`;
  };
  return diagnostics.map(describe).join("\n\n");
}

export function printTable(rows: string[][]): void {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  for (const row of rows) {
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    );
  }
}
