export { ConnectionsPage as default } from "@/settings/connections/connections-page";

export const metadata = { title: "Connections" };
