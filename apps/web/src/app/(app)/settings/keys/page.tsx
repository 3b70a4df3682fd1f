export { KeysPage as default } from "@/settings/keys/keys-page";

export const metadata = { title: "API keys" };
