import { cycle, PEOPLE } from "./people.ts";

type Status = "new" | "open" | "waiting" | "done";

const REQUESTS: [title: string, team: string, priority: string, status: Status, category: string][] = [
  ["Replace the core switch in the Austin office", "Network Infrastructure", "Normal", "done", "Network"],
  ["Laptop battery drains in two hours", "IT", "Normal", "done", "Hardware"],
  ["Guest Wi-Fi for the customer workshop", "Network Support", "Low", "done", "Network"],
  ["Renew the firewall's certificate", "Network Infrastructure", "High", "waiting", "Network"],
  ["Second monitor for the front desk", "IT", "Low", "waiting", "Hardware"],
  ["Update my home address", "People Operations", "Low", "open", "Other"],
  ["VPN drops every twenty minutes", "Network Support", "High", "open", "Network"],
  ["Access to the billing dashboard", "IT", "Normal", "open", "Access"],
  ["Packet loss on the London uplink", "Network Infrastructure", "Urgent", "open", "Network"],
  ["Outlook keeps asking for my password", "IT", "Normal", "new", "Software"],
  ["No Wi-Fi in the third-floor meeting room", "Network Support", "High", "new", "Network"],
];

/** What the demo company adds to Heddle's own service desk. */
export const DESK = {
  teams: ["IT", "Network Support", "Network Infrastructure", "People Operations"],
  fields: [
    {
      key: "category",
      label: "Category",
      type: "choice" as const,
      options: ["Access", "Hardware", "Network", "Software", "Other"],
    },
    { key: "office", label: "Office", type: "choice" as const, options: ["Austin", "London", "Remote"] },
    { key: "peopleAffected", label: "People affected", type: "number" as const },
  ],
  requests: REQUESTS.map(([title, team, priority, status, category], index) => ({
    title,
    description: "A sample request from the demo company.",
    team,
    priority,
    status,
    requester: cycle(PEOPLE, index * 5).email,
    fields: {
      category,
      office: cycle(["Austin", "London", "Remote"], index),
      peopleAffected: category === "Network" ? 4 + index * 3 : 1,
    },
    daysAgo: REQUESTS.length - index,
  })),
};
