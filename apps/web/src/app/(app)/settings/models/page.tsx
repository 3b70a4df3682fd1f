export { ModelsPage as default } from "@/settings/models/models-page";

export const metadata = { title: "Models" };
