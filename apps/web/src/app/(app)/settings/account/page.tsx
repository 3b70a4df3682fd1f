export { AccountPage as default } from "@/settings/account-page";

export const metadata = { title: "Your account" };
