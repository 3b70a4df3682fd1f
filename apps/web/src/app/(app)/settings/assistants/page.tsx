export { AssistantsPage as default } from "@/settings/assistants/assistants-page";

export const metadata = { title: "Assistants and Slack" };
