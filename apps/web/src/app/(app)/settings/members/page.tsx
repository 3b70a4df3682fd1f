export { MembersPage as default } from "@/settings/members/members-page";

export const metadata = { title: "Members" };
