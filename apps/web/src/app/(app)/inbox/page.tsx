export { InboxPage as default } from "@/inbox/inbox-page";

export const metadata = { title: "Inbox" };
