export { SignIn as default } from "@/auth/sign-in";

export const metadata = { title: "Sign in" };
