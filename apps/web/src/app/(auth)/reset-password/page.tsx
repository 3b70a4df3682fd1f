export { ResetPassword as default } from "@/auth/password";

export const metadata = { title: "Choose a new password" };
