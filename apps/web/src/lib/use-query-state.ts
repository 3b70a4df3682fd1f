import { useSearchParams } from "next/navigation";

/** State kept in the address, so that a reload or a shared link shows the same thing. Empty text removes it. */
export function useQueryState(name: string): [value: string, set: (value: string) => void] {
  const value = useSearchParams().get(name) ?? "";
  function set(next: string): void {
    const url = new URL(location.href);
    if (next) url.searchParams.set(name, next);
    else url.searchParams.delete(name);
    history.replaceState(null, "", url);
  }
  return [value, set];
}
