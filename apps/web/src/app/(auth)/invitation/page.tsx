export { Invitation as default } from "@/auth/invitation";

export const metadata = { title: "Invitation" };
