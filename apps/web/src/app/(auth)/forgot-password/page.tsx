export { ForgotPassword as default } from "@/auth/password";

export const metadata = { title: "Forgot your password" };
