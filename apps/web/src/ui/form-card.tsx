import type { ReactNode } from "react";
import { Button } from "./button";
import { ErrorNotice } from "./notice";

type Props = {
  onSubmit(): void;
  action?: string;
  busy: boolean;
  error?: Error | null;
  /** Shown to someone whose role cannot change it. */
  readOnly?: boolean;
  /** More buttons, beside the main one. */
  extra?: ReactNode;
  children: ReactNode;
};

export function FormCard({ onSubmit, action = "Save", busy, error, readOnly, extra, children }: Props): ReactNode {
  return (
    <form
      className="card"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <fieldset disabled={readOnly} className="min-w-0 space-y-4 p-4">
        {children}
        <ErrorNotice error={error} />
      </fieldset>
      <div className="flex flex-wrap items-center justify-end gap-2 rounded-b-lg border-t bg-subtle px-4 py-2.5">
        {readOnly ? (
          <p className="text-muted">Only admins can change this.</p>
        ) : (
          <>
            {extra}
            <Button type="submit" variant="primary" loading={busy}>
              {action}
            </Button>
          </>
        )}
      </div>
    </form>
  );
}
