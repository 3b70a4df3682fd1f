/** Without what a Postgres text cannot hold, and no longer than `most`. */
export function storable(text: string, most = Infinity): string {
  return text.slice(0, most).replaceAll("\0", "").toWellFormed();
}

/** For Prisma's `contains`, which would read `%` and `_` as wildcards. */
export function escapeLike(text: string): string {
  return text.replaceAll(/[\\%_]/g, "\\$&");
}
