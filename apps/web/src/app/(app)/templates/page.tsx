export { TemplatesPage as default } from "@/templates/templates-page";

export const metadata = { title: "Templates" };
