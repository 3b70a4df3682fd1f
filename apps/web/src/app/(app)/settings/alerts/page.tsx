export { AlertsPage as default } from "@/settings/alerts-page";

export const metadata = { title: "Alerts" };
