import type { UseQueryResult } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";

type EmptyProps = { icon?: ReactNode; title: string; action?: ReactNode; className?: string; children?: ReactNode };

export function EmptyState({ icon, title, action, className, children }: EmptyProps): ReactNode {
  return (
    <div className={clsx("flex flex-col items-center justify-center px-6 py-12 text-center", className)}>
      {icon && <div className="mb-3 rounded-xl border bg-subtle p-2.5 text-muted [&>svg]:size-5">{icon}</div>}
      <p className="font-medium">{title}</p>
      {children && <div className="mt-1 max-w-sm text-balance wrap-anywhere text-muted">{children}</div>}
      {action && <div className="mt-4 flex gap-2">{action}</div>}
    </div>
  );
}

export function ErrorState(props: { error: Error; onRetry?(): void; className?: string }): ReactNode {
  const retry = props.onRetry && <Button onClick={() => props.onRetry?.()}>Try again</Button>;
  return (
    <div role="alert" className={props.className}>
      <EmptyState icon={<CircleAlert />} title="This could not be loaded" action={retry}>
        {props.error.message}
      </EmptyState>
    </div>
  );
}

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div className={clsx("animate-pulse rounded-md bg-hover", className)} />;
}

export function LoadingRows({ rows = 3 }: { rows?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" aria-busy className="space-y-5 p-4">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="flex items-center gap-3">
          <Skeleton className="size-6" />
          <Skeleton className={clsx("h-3", row % 2 ? "w-1/3" : "w-1/2")} />
        </div>
      ))}
    </div>
  );
}

type LoadedProps<Data> = {
  query: Pick<UseQueryResult<Data>, "data" | "error"> & { refetch(): unknown };
  children(data: Data): ReactNode;
};

/** Draws a query's data once it is there, and its loading or error state until then. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <LoadingRows />;
}
