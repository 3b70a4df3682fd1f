export { DeskPage as default } from "@/desk/desk-page";

export const metadata = { title: "Service desk" };
