/** Where `?next=` points, provided that it stays on this site. */
export function nextPage(search: string, origin: string): string {
  const target = URL.parse(new URLSearchParams(search).get("next") ?? "/", origin);
  return target?.origin === origin ? target.href : `${origin}/`;
}
