import { useState } from "react";

type Paging<Cursor> = {
  cursor: Cursor | undefined;
  page: number;
  back: (() => void) | false;
  forward(next: Cursor): void;
};

/** Pages through a list by its cursors. A change of `filter` goes back to the first page. */
export function useCursor<Cursor = string>(filter: string): Paging<Cursor> {
  const [state, setState] = useState({ filter, cursors: [] as Cursor[] });
  if (state.filter !== filter) setState({ filter, cursors: [] });
  const cursors = state.filter === filter ? state.cursors : [];
  return {
    cursor: cursors.at(-1),
    page: cursors.length + 1,
    back: cursors.length > 0 && (() => setState({ filter, cursors: cursors.slice(0, -1) })),
    // A second click can land while the last page is still showing.
    forward: (next) => next !== cursors.at(-1) && setState({ filter, cursors: [...cursors, next] }),
  };
}
