import clsx from "clsx";
import type { ReactNode } from "react";

const WIDTHS = { narrow: "max-w-3xl", normal: "max-w-5xl", wide: "max-w-7xl" };

export function PageBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-1.5">
      {children}
    </header>
  );
}

type PageProps = {
  title: string;
  /** Beside the title. */
  nav?: ReactNode;
  actions?: ReactNode;
  width?: keyof typeof WIDTHS;
  children: ReactNode;
};

export function Page({ title, nav, actions, width = "normal", children }: PageProps): ReactNode {
  return (
    <div className="flex h-full flex-col">
      <PageBar>
        <h1 className="font-semibold">{title}</h1>
        {nav}
        <div className="ml-auto flex items-center gap-2">{actions}</div>
      </PageBar>
      <div className="relative min-h-0 flex-1 overflow-y-auto" tabIndex={0}>
        <div className={clsx("mx-auto space-y-8 px-4 py-6 sm:px-8", WIDTHS[width])}>{children}</div>
      </div>
    </div>
  );
}

type SectionProps = { title: string; description?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className="space-y-3">
      <div className="flex min-h-8 flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1 basis-40">
          <h2 className="text-base font-semibold">{title}</h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
