import type { Node as Syntax } from "@babel/types";
import type { Diagnostic, DiagnosticCode } from "../check/diagnostic.ts";
import { freshName } from "../edits/declarations.ts";
import { printExpression } from "../print/expression.ts";
import type { Expression } from "../tree/expression.ts";
import { limitMessage, LIMITS } from "../tree/limits.ts";
import type { Node } from "../tree/workflow.ts";

/** Lines and columns count from 1. The end is just past the last character. */
export type Span = { line: number; column: number; endLine: number; endColumn: number };

export type Locations = {
  /** The whole statement of each node, by id, and the trigger's call. */
  nodes: Map<string, Span>;
  /** Where to point for a node, an expression, an object's entry or a test, by identity. */
  parts: Map<object, Span>;
};

export function spanOf(syntax: Pick<Syntax, "loc">): Span {
  const { start, end } = syntax.loc!;
  return { line: start.line, column: start.column + 1, endLine: end.line, endColumn: end.column + 1 };
}

/** Ends the reading at once. */
export class Refusal extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: DiagnosticCode, message: string, span?: Span) {
    super(message);
    this.diagnostic = { code, severity: "error", message, ...(span ?? { line: 1 }) };
  }
}

export function pastLimit(limit: keyof typeof LIMITS, at?: Syntax): Refusal {
  return new Refusal("too-large", limitMessage(limit), at && spanOf(at));
}

const MOST_DIAGNOSTICS = 100;

/** What one reading of a text has found so far. */
export class Reader {
  readonly source: string;
  readonly diagnostics: Diagnostic[] = [];
  readonly parts = new Map<object, Span>();
  readonly statements = new Map<object, Span>();
  /** Names whose declarations were refused. Using one is not a second mistake. */
  readonly refusedNames = new Set<string>();
  /** Within a callback, what each name from its parameters' patterns stands for. */
  accesses: ReadonlyMap<string, () => Expression> = new Map();
  blockDepth = 0;
  expressionDepth = 0;
  private nodeCount = 0;
  private impliedCharacters = 0;
  private readonly names = new Map<string, string>();
  private words: Set<string> | undefined;

  constructor(source: string) {
    this.source = source;
  }

  report(code: DiagnosticCode, at: Pick<Syntax, "loc">, message: string, more?: Partial<Diagnostic>): void {
    if (this.diagnostics.length >= MOST_DIAGNOSTICS) return;
    this.diagnostics.push({ code, severity: "error", message, ...spanOf(at), ...more });
  }

  /** Gives a stand-in that no scope defines, so that the rest can still be checked. */
  unsupported(at: Syntax, message: string): Expression {
    const span = spanOf(at);
    const last = this.diagnostics.at(-1);
    // One habit often shows twice in a line, as in `new Date(a) < new Date(b)`.
    if (last?.line !== span.line || last.code !== "unsupported-syntax") this.report("unsupported-syntax", at, message);
    return { kind: "name", name: "" };
  }

  locate<Part extends object>(part: Part, at: Syntax): Part {
    this.parts.set(part, spanOf(at));
    return part;
  }

  /** Counts a node against the limit, once, and notes its statement. */
  count<Counted extends Node>(node: Counted, statement: Syntax): Counted {
    if (!this.statements.has(node) && ++this.nodeCount > LIMITS.nodes) throw pastLimit("nodes", statement);
    this.statements.set(node, spanOf(statement));
    return node;
  }

  /** Counts an expression that the text only implies, so that a short text cannot stand for a huge tree. */
  writeOut(implied: Expression, at: Syntax): Expression {
    this.impliedCharacters += printExpression(implied).length;
    if (this.impliedCharacters > LIMITS.sourceCharacters) throw pastLimit("sourceCharacters", at);
    return implied;
  }

  /** A name for a value that the code leaves unnamed. It is nowhere in the text, so it hides nothing. */
  inventName(stem: string): string {
    this.words ??= new Set(this.source.match(/[\p{ID_Continue}$]+/gu));
    const name = freshName(stem, this.words);
    this.words.add(name);
    return name;
  }

  /** One copy of each name, which keeps a large tree small and its names quick to look up. */
  share(name: string): string {
    const shared = this.names.get(name);
    if (shared === undefined) this.names.set(name, name);
    return shared ?? name;
  }

  releaseName(invented: string): void {
    this.words?.delete(invented);
  }

  text(syntax: Syntax): string {
    return this.source.slice(syntax.start!, syntax.end!);
  }

  /** The code itself if it is short enough for a message. */
  brief(syntax: Syntax, otherwise = "value"): string {
    const text = this.text(syntax);
    return text.length <= 60 && !text.includes("\n") ? text : otherwise;
  }
}
