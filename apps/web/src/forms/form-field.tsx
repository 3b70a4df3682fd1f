import clsx from "clsx";
import { Wand2 } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button } from "@/ui/button";
import { type FieldProblem, useForm } from "./form-context";

type FieldState = { id: string; describedBy?: string; invalid: boolean };

type Props = {
  /** Left out for a row of a list, which the list's own label covers. */
  label?: string;
  path: string;
  hint?: string;
  optional?: boolean;
  /** It holds other fields, which show the problems below this path themselves. */
  group?: boolean;
  aside?: ReactNode;
  /** Shown beside the note that says the field is needed. */
  offer?: ReactNode;
  children(state: FieldState): ReactNode;
};

export function FormField({ label, path, hint, optional, group, aside, offer, children }: Props): ReactNode {
  const id = useId();
  const problems = useForm().problems.filter(
    ({ input }) => input === path || (!group && input?.startsWith(`${path}.`)),
  );
  const invalid = problems.some(({ severity, code }) => severity === "error" && code !== "missing-input");
  const describedBy = problems.length > 0 || hint ? `${id}-note` : undefined;
  return (
    <div data-field={path} className="min-w-0">
      {label !== undefined && (
        <div className="mb-1.5 flex min-h-5 items-center gap-1.5">
          <label
            htmlFor={id}
            onClick={() => document.getElementById(id)?.focus()}
            className="min-w-0 font-medium wrap-anywhere"
          >
            {label}
          </label>
          {optional && <span className="text-xs text-faint">optional</span>}
          <span className="-my-1 ml-auto flex shrink-0 items-center">{aside}</span>
        </div>
      )}
      {children({ id, describedBy, invalid })}
      {describedBy && (
        <div id={describedBy} className="mt-1.5 space-y-1.5 text-xs">
          {problems.map((problem, at) =>
            problem.code === "missing-input" && problem.input === path ? (
              <div key={at} className="flex items-center justify-between gap-2">
                <span className="shrink-0 text-danger">This is needed.</span>
                {offer}
              </div>
            ) : (
              <ProblemNote key={at} problem={problem} />
            ),
          )}
          {hint && !invalid && (
            <p title={hint} className="line-clamp-3 wrap-anywhere text-muted">
              {hint}
            </p>
          )}
        </div>
      )}
    </div>
  );
}

export function ProblemNote({ problem }: { problem: FieldProblem }): ReactNode {
  const { onFix } = useForm();
  const { severity, message, fix, choices = [] } = problem;
  return (
    <div className={clsx("wrap-anywhere", severity === "error" ? "text-danger" : "text-warning")}>
      <p>{message}</p>
      {onFix && (
        <div className="mt-1.5 flex flex-wrap gap-1.5 empty:hidden">
          {(fix ? [fix] : choices).map((repair) => (
            <Button
              key={repair.title}
              size="sm"
              icon={<Wand2 className="size-3.5" />}
              onClick={() => onFix(repair)}
              className="max-w-full"
            >
              <span className="truncate">{repair.title}</span>
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
