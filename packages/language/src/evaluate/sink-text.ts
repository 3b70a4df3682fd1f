import type { Sink } from "../catalog/schema.ts";
import type { Expression } from "../tree/expression.ts";
import { type Evaluation, nameOf } from "./evaluate.ts";
import { renderMarkdown } from "./markdown.ts";
import { calculate, joinsAsText } from "./operators.ts";
import type { Scope } from "./scope.ts";
import { escapeAfter, isWebAddress } from "./sinks.ts";
import { toText } from "./text.ts";
import { EvaluationError, type Value } from "./value.ts";

/** A string is trusted: it was written right there, or passed to `raw`. */
export type Piece = string | { text: string; source?: Expression };

/** A value and, when it was put together here as text, what it was made of. */
type Traced = { value: Value; pieces?: Piece[]; source: Expression };

export type IsMarkdown = (expression: Expression) => boolean;

/** Follows an expression for as long as it can tell the author's own text from the values joined into it. */
export class Tracer {
  readonly #evaluation: Evaluation;

  constructor(evaluation: Evaluation) {
    this.#evaluation = evaluation;
  }

  trace(e: Expression, scope: Scope): Traced {
    if (e.kind === "template") {
      return this.#joined(
        e,
        e.parts.flatMap((part) => (typeof part === "string" ? part : piecesOf(this.trace(part, scope)))),
      );
    }
    if (e.kind === "conditional") {
      return this.trace(this.#evaluation.value(e.test, scope) ? e.whenTrue : e.whenFalse, scope);
    }
    if (e.kind === "binary" && (e.operator === "??" || e.operator === "||" || e.operator === "&&")) {
      const left = this.trace(e.left, scope);
      const decided = e.operator === "??" ? left.value != null : Boolean(left.value) === (e.operator === "||");
      return decided ? left : this.trace(e.right, scope);
    }
    if (e.kind === "binary" && e.operator === "+") {
      const [left, right] = [this.trace(e.left, scope), this.trace(e.right, scope)];
      if (joinsAsText(left.value) || joinsAsText(right.value)) {
        return this.#joined(e, [...piecesOf(left), ...piecesOf(right)]);
      }
      return { value: calculate("+", left.value, right.value), source: e };
    }
    const joined = this.#traceJoin(e, scope);
    if (joined) return joined;
    const value = this.#evaluation.value(e, scope);
    const trusted = e.kind === "literal" || e.kind === "verbatim" || e.kind === "raw" || e.kind === "code";
    return { value, source: e, pieces: trusted && typeof value === "string" ? [value] : undefined };
  }

  #joined(source: Expression, pieces: Piece[]): Traced {
    const texts = pieces.map((piece) => (typeof piece === "string" ? piece : piece.text));
    this.#evaluation.budget.text(texts.reduce((length, text) => length + text.length + 32, 0));
    return { value: texts.join(""), pieces, source };
  }

  #traceJoin(e: Expression, scope: Scope): Traced | undefined {
    const join = methodCall(e, "join");
    const items = join && this.#traceList(join.target, scope);
    if (!items) return undefined;
    const separator = join.argument ? piecesOf(this.trace(join.argument, scope)) : [","];
    return this.#joined(
      e,
      items.flatMap((item, at) => (at === 0 ? piecesOf(item) : [...separator, ...piecesOf(item)])),
    );
  }

  #traceList(e: Expression, scope: Scope): Traced[] | undefined {
    if (e.kind === "array") {
      const lists = e.items.map((item) =>
        item.kind === "spread" ? this.#traceList(item.value, scope) : [this.trace(item, scope)],
      );
      return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
    }
    const filter = methodCall(e, "filter");
    if (filter?.argument?.kind === "name" && filter.argument.name === "Boolean" && !scope.find("Boolean")) {
      return this.#traceList(filter.target, scope)?.filter((item) => item.value);
    }
    const map = methodCall(e, "map");
    const arrow = map?.argument?.kind === "arrow" ? map.argument : undefined;
    const list = this.#evaluation.value(arrow ? map!.target : e, scope);
    if (!Array.isArray(list)) return undefined;
    if (!arrow) return list.map((value) => ({ value, source: e }));
    return list.map((item, at) => this.trace(arrow.body, scope.withArguments(arrow.params, [item, at, list])));
  }
}

function methodCall(e: Expression, name: string): { target: Expression; argument?: Expression } | undefined {
  if (e.kind !== "call" || e.callee.kind !== "member" || e.callee.property !== name) return undefined;
  const [argument] = e.args;
  return argument?.kind === "spread" ? undefined : { target: e.callee.object, argument };
}

function piecesOf({ value, pieces, source }: Traced): Piece[] {
  return pieces ?? [{ text: toText(value, () => nameOf(source)), source }];
}

/** People encode a part of an address out of habit, and mean it to be encoded once. */
export function unencoded({ text, source: e }: Exclude<Piece, string>): string {
  const isEncoded = e?.kind === "call" && e.callee.kind === "name" && e.callee.name === "encodeURIComponent";
  return isEncoded ? decodeURIComponent(text) : text;
}

/** The text that a sink receives. `input` names the input, for messages. */
export function writeForSink(sink: Sink, pieces: Piece[], input: string, isMarkdown?: IsMarkdown): string {
  const [first] = pieces;
  if (sink === "url" && typeof first === "object" && pieces.length === 1) {
    if (isWebAddress(first.text.trim())) return first.text.trim();
    throw new EvaluationError(`${input} is not a web address. It must start with https:// or http://.`);
  }
  let written = "";
  for (const piece of pieces) {
    if (typeof piece === "string") {
      written += piece;
      continue;
    }
    const { text, source } = piece;
    const name = (): string => (source ? nameOf(source) : input);
    if (sink === "url" && written === "" && isWebAddress(text)) {
      throw new EvaluationError(`${name()} would be escaped as a part of ${input}. To trust it, write raw(${name()}).`);
    }
    const rendered = source && isMarkdown?.(source) ? renderMarkdown(sink, text) : undefined;
    const plain = sink === "url" ? unencoded(piece) : text;
    written += rendered ?? escapeAfter(written, sink, plain, name);
  }
  return written;
}
