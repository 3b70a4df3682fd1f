export { RunsPage as default } from "@/runs/list/runs-page";

export const metadata = { title: "Runs" };
