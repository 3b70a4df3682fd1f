import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { Spinner } from "./spinner";
import { Tooltip } from "./tooltip";

const VARIANTS = {
  primary: "bg-accent text-white shadow-card hover:bg-accent-hover",
  secondary: "border border-line-strong bg-raised text-fg shadow-card hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-fg aria-pressed:bg-hover aria-pressed:text-fg",
  danger: "border border-danger/30 bg-danger-soft text-danger hover:border-danger",
};
const SIZES = { sm: "h-7 gap-1.5 px-2.5 text-xs", md: "h-8 gap-1.5 px-3 text-sm", lg: "h-10 gap-2 px-4 text-sm" };
const SQUARES = { sm: "size-7", md: "size-8", lg: "size-10" };
const BASE =
  "inline-flex shrink-0 items-center justify-center rounded-md font-medium whitespace-nowrap transition-colors select-none disabled:pointer-events-none disabled:opacity-50";

type Look = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES };

export function buttonClass({ variant = "secondary", size = "md" }: Look = {}): string {
  return clsx(BASE, VARIANTS[variant], SIZES[size]);
}

export type ButtonProps = ComponentProps<"button"> & Look & { icon?: ReactNode; loading?: boolean };

export function Button(props: ButtonProps): ReactNode {
  const { variant, size, icon, loading, disabled, className, children, ...rest } = props;
  return (
    <button
      type="button"
      disabled={disabled || loading}
      className={clsx(buttonClass({ variant, size }), className)}
      {...rest}
    >
      {loading ? <Spinner /> : icon}
      {children}
    </button>
  );
}

export function ButtonLink(props: ComponentProps<typeof Link> & Look & { icon?: ReactNode }): ReactNode {
  const { variant, size, icon, className, children, ...rest } = props;
  return (
    <Link prefetch={false} className={clsx(buttonClass({ variant, size }), className)} {...rest}>
      {icon}
      {children}
    </Link>
  );
}

/** `label` is both its accessible name and its tooltip. */
export function IconButton(props: ComponentProps<"button"> & Look & { label: string; shortcut?: string }): ReactNode {
  const { variant = "ghost", size = "md", label, shortcut, className, ...rest } = props;
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <button
        type="button"
        aria-label={label}
        className={clsx(BASE, VARIANTS[variant], SQUARES[size], className)}
        {...rest}
      />
    </Tooltip>
  );
}
