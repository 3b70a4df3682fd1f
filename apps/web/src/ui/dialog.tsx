import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";
import { ErrorNotice } from "./notice";
import { useFocusReturn } from "./use-focus-return";

const WIDTHS = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl", xl: "max-w-6xl" };

export type DialogProps = {
  /** Leave it out when the dialog is only rendered while open. */
  open?: boolean;
  onClose(): void;
  title: ReactNode;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  footer?: ReactNode;
  /** Shown above the footer, where a long form cannot scroll it out of sight. */
  error?: Error | null;
  /** Makes it a form, so that Enter and a `type="submit"` button in the footer call this. */
  onSubmit?(): void;
  /** No header or padding, as for a command palette. The title is still read aloud. */
  bare?: boolean;
  children?: ReactNode;
};

export function Dialog(props: DialogProps): ReactNode {
  const { open = true, onClose, title, description, size = "sm", footer, error, onSubmit, bare, children } = props;
  const focusReturn = useFocusReturn();
  const Frame = onSubmit ? "form" : "div";
  return (
    <Radix.Root open={open} onOpenChange={(next) => next || onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 bg-black/30 dark:bg-black/60" />
        <Radix.Content
          {...focusReturn}
          {...(!description && { "aria-describedby": undefined })}
          className={clsx(
            "floating fixed top-[10dvh] left-1/2 flex max-h-[82dvh] w-[calc(100vw-2rem)] -translate-x-1/2 flex-col overflow-hidden rounded-xl",
            WIDTHS[size],
          )}
        >
          <Frame
            className="flex min-h-0 flex-col"
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              onSubmit?.();
            }}
          >
            <div className={bare ? "sr-only" : "px-5 pt-4 pr-12 pb-3"}>
              <Radix.Title className="text-base font-semibold wrap-anywhere">{title}</Radix.Title>
              {description && <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>}
            </div>
            {children && <div className={clsx("min-h-0 overflow-y-auto", !bare && "px-5 pt-1 pb-5")}>{children}</div>}
            <ErrorNotice error={error} className="mx-5 mb-4 shrink-0" />
            {footer && <div className="flex items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
          </Frame>
          {!bare && (
            <Radix.Close
              aria-label="Close"
              className="absolute top-3.5 right-3.5 rounded-md p-1.5 text-muted hover:bg-hover"
            >
              <X />
            </Radix.Close>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

type FormDialogProps = Omit<DialogProps, "footer" | "bare"> & {
  onSubmit(): void;
  /** The words on the button that does it. */
  action: string;
  danger?: boolean;
  busy?: boolean;
  disabled?: boolean;
};

/** A dialog with Cancel and one action. With no children it is a confirmation. */
export function FormDialog({ action, danger, busy, disabled, ...props }: FormDialogProps): ReactNode {
  const footer = (
    <>
      <Button onClick={props.onClose}>Cancel</Button>
      <Button type="submit" variant={danger ? "danger" : "primary"} loading={busy} disabled={disabled}>
        {action}
      </Button>
    </>
  );
  return <Dialog {...props} footer={footer} />;
}
