export { DemoPage as default } from "@/demo/demo-page";

export const metadata = { title: "Demo company" };
