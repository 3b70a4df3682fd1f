export { VerifyEmail as default } from "@/auth/verify-email";

export const metadata = { title: "Confirm your email" };
