import { useOperation } from "@/api";

/** Approvals that wait for this person, and open alerts. */
export function useInboxCount(): number {
  const approvals = useOperation("approvals.list", { status: "pending", mine: true, limit: 100 }, { live: ["inbox"] });
  const alerts = useOperation("alerts.list", {}, { live: ["inbox"] });
  return (
    (approvals.data?.approvals.filter(({ canDecide }) => canDecide).length ?? 0) + (alerts.data?.alerts.length ?? 0)
  );
}
