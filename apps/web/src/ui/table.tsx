import clsx from "clsx";
import type { ReactNode } from "react";

export type Column<Row> = {
  title: string;
  /** The title is only read aloud. */
  untitled?: boolean;
  /** Sets the width, or hides it on small screens. */
  className?: string;
  cell(row: Row): ReactNode;
};

type Props<Row> = {
  label: string;
  columns: (Column<Row> | false)[];
  rows: Row[];
  rowKey(row: Row, index: number): string | number;
  /** Replaces the first column's title, as a select-all box does. */
  corner?: ReactNode;
  className?: string;
};

/** Put on a link or button in a cell, it makes the whole row its target. Other controls there need `relative`. */
export const ROW_TARGET =
  "outline-none after:absolute after:inset-0 focus-visible:after:outline-2 focus-visible:after:-outline-offset-2 focus-visible:after:outline-accent focus-visible:after:outline-solid";

export function Table<Row>({ label, columns, rows, rowKey, corner, className }: Props<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <table aria-label={label} className={clsx("w-full table-fixed text-left", className)}>
      <thead className="text-xs text-muted">
        <tr>
          {shown.map(({ title, untitled, className: width }, index) => (
            <th key={index} scope="col" className={clsx("h-9 truncate px-2 font-medium first:pl-4 last:pr-3", width)}>
              {(index === 0 && corner) || <span className={clsx(untitled && "sr-only")}>{title}</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, position) => (
          <tr key={rowKey(row, position)} className="relative border-t hover:bg-subtle">
            {shown.map(({ cell, className: width }, index) => (
              <td key={index} className={clsx("h-11 truncate px-2 py-1.5 first:pl-4 last:pr-3", width)}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
