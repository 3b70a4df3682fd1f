import { cloneElement, type ReactElement, type ReactNode, useId } from "react";

type ControlProps = { id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean };

type Props = {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  /** Shown at the far end of the label's line. */
  aside?: ReactNode;
  className?: string;
  /** One control, which is given its id and description. */
  children: ReactElement<ControlProps>;
};

export function Field({ label, hint, error, aside, className, children }: Props): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className={className}>
      <div className="mb-1.5 flex items-baseline justify-between gap-2">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {aside}
      </div>
      {cloneElement(children, {
        id,
        "aria-describedby": note ? `${id}-note` : undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={`mt-1.5 text-xs ${error ? "text-danger" : "text-muted"}`}>
          {note}
        </p>
      )}
    </div>
  );
}
