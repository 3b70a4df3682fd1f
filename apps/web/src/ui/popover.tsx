import clsx from "clsx";
import { Popover as Radix } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";

type Props = ComponentProps<typeof Radix.Content> & {
  /** Its accessible name. */
  label: string;
  /** The button that opens it. */
  trigger?: ReactElement;
  /** What it points at, when the caller opens it. */
  anchor?: ReactElement;
  open?: boolean;
  onOpenChange?(open: boolean): void;
};

export function Popover({ label, trigger, anchor, open, onOpenChange, className, ...rest }: Props): ReactNode {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      {anchor && <Radix.Anchor asChild>{anchor}</Radix.Anchor>}
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className={clsx("floating max-h-(--radix-popover-content-available-height) overflow-y-auto", className)}
          {...rest}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
