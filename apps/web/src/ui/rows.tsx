import { Children, type ReactNode } from "react";

/** A card of `Row`s, which shows `empty` when there are none. */
export function Rows({ empty, children }: { empty?: ReactNode; children: ReactNode }): ReactNode {
  if (Children.toArray(children).length === 0) return empty && <div className="card">{empty}</div>;
  return <ul className="card divide-y">{children}</ul>;
}

type RowProps = { icon?: ReactNode; title: ReactNode; badges?: ReactNode; detail?: ReactNode; children?: ReactNode };

/** Its children are the controls at its end. */
export function Row({ icon, title, badges, detail, children }: RowProps): ReactNode {
  return (
    <li className="flex min-h-11 flex-wrap items-center gap-x-3 gap-y-2 py-2 pr-3 pl-4">
      {icon}
      <div className="min-w-0 flex-1 basis-40">
        <div className="flex items-center gap-2">
          <span className="truncate font-medium" title={typeof title === "string" ? title : undefined}>
            {title}
          </span>
          {badges}
        </div>
        {detail && <div className="text-xs leading-5 wrap-anywhere text-muted">{detail}</div>}
      </div>
      <div className="flex shrink-0 items-center gap-1.5">{children}</div>
    </li>
  );
}
