import type { Catalog } from "../catalog/catalog.ts";
import type { Edit } from "../edits/edit.ts";
import type { Locations } from "../parse/reader.ts";
import type { Expression, ExpressionOf } from "../tree/expression.ts";
import { TRIGGER_ID, type Node, type Workflow } from "../tree/workflow.ts";
import type { Type } from "../types/type.ts";
import type { Diagnostic, DiagnosticCode, Repair } from "./diagnostic.ts";
import { Flow, type Facts } from "./flow/flow.ts";
import { Scope } from "./flow/scope.ts";
import { editsReplacing, inputPathOf } from "./place.ts";

export type CheckOptions = {
  /** Makes errors of what a draft may still lack: a trigger, a connection, a place for each loose step. */
  publish?: boolean;
  locations?: Locations;
  /** Adds what only a canvas needs to each diagnostic: `choices` and `subject`. */
  interactive?: boolean;
  /** Lets the checker see into sandboxed code. It is passed in because it needs the parser. */
  readCode?: (source: string) => CodeUse[];
};

/** A name that sandboxed code takes from outside, the member that it reads, and its line from 0. */
export type CodeUse = { name: string; member?: string; line: number };

export type Finding = {
  code: DiagnosticCode;
  message: string;
  severity?: Diagnostic["severity"];
  /** The expression, entry or other part of the tree that it is about. */
  at?: object;
  input?: string;
  suggestions?: string[];
  /** The suggestion that can only be what was meant. */
  certain?: string;
  /** How to take up a suggestion. */
  adopt?: (suggestion: string) => Change;
  fix?: Change & { title: string };
  subject?: Expression;
};

/** Edits, or a replacement for one of the present node's expressions. */
export type Change = { edits: Edit[] } | { replace: Expression; with: Expression };

/** A `named(…)`, and the lookup of the input that it reaches. */
export type NameSite = { node: Node | undefined; lookup?: string };

/** Watches a check, for those who want types rather than diagnostics. */
export type Observer = {
  /** Before each node, and once more, with none, after the last. */
  node?(context: Context): void;
  expression?(context: Context, expression: Expression, type: Type): void;
};

const MOST_OF_A_SEVERITY = 200;
const LONGEST_MESSAGE = 2000;
const USED_AGAIN = " It is used again further on.";
/** The largest workflow takes a fraction of a second, unless it is built to copy a huge value in every statement. */
const LONGEST_MS = 5000;

/** The state of one walk over a workflow. Rules read it and report into it. */
export class Context {
  readonly workflow: Workflow;
  readonly catalog: Catalog;
  readonly options: CheckOptions;
  readonly observer: Observer | undefined;
  readonly diagnostics: Diagnostic[] = [];
  readonly counts = { error: 0, warning: 0 };
  readonly names = new Map<ExpressionOf<"named">, NameSite>();
  readonly flow = new Flow();
  scope = new Scope();
  /** `undefined` while the trigger is checked. */
  node: Node | undefined;
  /** How many `each` and `parallel` blocks enclose it. */
  concurrency = 0;
  /** How many named conditions are being followed at once. */
  aliasDepth = 0;
  /** What the nearest callback returns. */
  results: Type[] = [];
  /** The nearest loop that `break` can leave: where it began, and what holds at each `break`. */
  loop: { mark: number; exits: Facts[] } | undefined;

  private readonly deadline = Date.now() + LONGEST_MS;
  private ticks = 0;
  private readonly mistakes = new Map<string, Diagnostic | undefined>();

  constructor(workflow: Workflow, catalog: Catalog, options: CheckOptions, observer?: Observer) {
    this.workflow = workflow;
    this.catalog = catalog;
    this.options = options;
    this.observer = observer;
  }

  tick(): void {
    if (++this.ticks % 32 === 0 && Date.now() > this.deadline) throw new RangeError("The check took too long.");
  }

  /** Whether more of this severity would be dropped, so that no work need go into wording them. */
  isFull(severity: Diagnostic["severity"] = "error"): boolean {
    return this.counts[severity] >= MOST_OF_A_SEVERITY;
  }

  report(finding: Finding): Diagnostic | undefined {
    const { code, severity = "error", at, input, suggestions } = finding;
    const message =
      finding.message.length > LONGEST_MESSAGE ? `${finding.message.slice(0, LONGEST_MESSAGE)}…` : finding.message;
    const full = this.isFull(severity);
    this.counts[severity]++;
    if (full) return undefined;
    const { node, workflow } = this;
    const nodeId = node?.id ?? TRIGGER_ID;
    const step = node ? node.kind === "step" && node.step : workflow.trigger?.name;
    const path = input ?? (at && inputPathOf(workflow, node, at));
    const { parts, nodes } = this.options.locations ?? {};
    const span = (at && parts?.get(at)) ?? parts?.get(node ?? workflow.trigger ?? workflow) ?? nodes?.get(nodeId);
    const diagnostic: Diagnostic = {
      code,
      severity,
      message,
      nodeId,
      ...(step && { step }),
      ...(path && { input: path }),
      ...span,
    };
    if (suggestions?.length) diagnostic.suggestions = suggestions;
    this.addRepairs(diagnostic, finding);
    this.diagnostics.push(diagnostic);
    return diagnostic;
  }

  /** In code, a wrong name is one mistake however often it is used. The canvas marks each step that uses it. */
  reportOnce(mistake: string, finding: Finding): void {
    const earlier = this.options.locations && this.mistakes.get(mistake);
    if (!earlier) this.mistakes.set(mistake, this.report(finding));
    else if (!earlier.message.endsWith(USED_AGAIN)) {
      earlier.message += USED_AGAIN;
      // It would mend only the first use.
      delete earlier.fix;
    }
  }

  private addRepairs(diagnostic: Diagnostic, { fix, certain, adopt, suggestions, subject }: Finding): void {
    const repair = (title: string, change: Change): Repair => ({
      title,
      edits: "edits" in change ? change.edits : editsReplacing(this.workflow, this.node, change.replace, change.with),
    });
    const choice = (suggestion: string): Repair => repair(`Use "${suggestion}"`, adopt!(suggestion));
    if (fix) diagnostic.fix = repair(fix.title, fix);
    else if (adopt && certain !== undefined) diagnostic.fix = choice(certain);
    else if (adopt && suggestions?.length && this.options.interactive) diagnostic.choices = suggestions.map(choice);
    if (subject && this.options.interactive) diagnostic.subject = subject;
  }

  /** Does some work in a scope of its own. */
  nested<Result>(work: () => Result): Result {
    const outer = this.scope;
    this.scope = new Scope(outer);
    const result = work();
    this.scope = outer;
    return result;
  }

  declareParameter(name: string, type: Type): void {
    if (this.scope.own.has(name))
      this.report({ code: "syntax", message: `Two parameters are called "${name}". Rename one.` });
    this.scope.own.set(name, { name, type, nodeId: this.node?.id ?? TRIGGER_ID, concurrency: this.concurrency });
  }
}
