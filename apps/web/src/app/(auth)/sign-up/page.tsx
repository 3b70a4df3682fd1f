export { SignUp as default } from "@/auth/sign-up";

export const metadata = { title: "Create your account" };
