export { Consent as default } from "@/auth/consent";

export const metadata = { title: "Allow access" };
