export { RunPage as default } from "@/runs/run/run-page";

export const metadata = { title: "Run" };
