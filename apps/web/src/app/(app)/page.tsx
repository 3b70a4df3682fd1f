export { HomePage as default } from "@/home/home-page";

export const metadata = { title: "Home" };
