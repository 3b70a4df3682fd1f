import type * as t from "@babel/types";
import type { Node } from "../tree/workflow.ts";
import type { Reader } from "./reader.ts";

/** Gives a node the title and directives in the comments above its statement. */
export function readComments(reader: Reader, statement: t.Statement, node: Node): void {
  let title: string[] = [];
  let previousLine = 0;
  for (const comment of statement.leadingComments ?? []) {
    const before = reader.source.slice(comment.start! - comment.loc!.start.column, comment.start!);
    // One that follows other code on its line is about that code.
    if (before.trim() !== "") continue;
    const separate = comment.loc!.start.line > previousLine + 1;
    previousLine = comment.loc!.end.line;
    const lines =
      comment.type === "CommentLine"
        ? [comment.value]
        : comment.value.split(/[\n\u2028\u2029]/).map((line) => line.replace(/^\s*\*+/, ""));
    if (separate) title = [];
    for (const line of lines.map((text) => text.trim())) {
      if (/^@(for|limit|ts-[\w-]+)\b/.test(line)) readDirective(reader, comment, line, node);
      else if (line !== "") title.push(line.replace(/^\\(?=[@\\])/, ""));
    }
  }
  if (title.length > 0) node.title = title.join(" ");
}

function readDirective(reader: Reader, comment: t.Comment, line: string, node: Node): void {
  if (line.startsWith("@for")) {
    if (/^@for\s+\d{1,9}([\s,]+\d{1,9})*$/.test(line)) node.serves = line.match(/\d+/g)!.map(Number);
    else reader.report("invalid-value", comment, "@for takes the numbers of requirements, as in // @for 1, 2.");
  } else if (line.startsWith("@limit")) {
    const limit = Number(/^@limit\s+(\d[\d,_]{0,14})(\s|$)/.exec(line)?.[1]!.replace(/[,_]/g, ""));
    if (node.kind !== "while") {
      reader.report("invalid-value", comment, "@limit applies only to a while loop. Move it there, or remove it.", {
        severity: "warning",
      });
    } else if (limit >= 1) node.limit = limit;
    else reader.report("invalid-value", comment, "@limit takes a number of rounds, at least 1, as in // @limit 5000.");
  }
}
