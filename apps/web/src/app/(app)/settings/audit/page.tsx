export { AuditPage as default } from "@/settings/audit-page";

export const metadata = { title: "Audit log" };
