import { useEffect } from "react";
import { useOperation } from "@/api";

/** The catalog, kept current. It is large, so a hint fetches its hash, and only a new hash fetches it again. */
export function useCatalog(): ReturnType<typeof useOperation<"catalog.get">> {
  const catalog = useOperation("catalog.get", {}, { staleTime: Infinity });
  const { data: latest, dataUpdatedAt: heardAt } = useOperation("catalog.snapshot", {}, { live: ["catalog"] });
  const { data: held, refetch } = catalog;
  const isBehind = latest !== undefined && held !== undefined && latest.snapshot !== held.snapshot;
  useEffect(() => void (isBehind && refetch()), [isBehind, heardAt, refetch]);
  return catalog;
}
