export { WorkspacePage as default } from "@/settings/workspace-page";

export const metadata = { title: "Workspace" };
