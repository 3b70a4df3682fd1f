import type { DeskField, DeskSetup } from "@heddle/connectors/desk/service";

function question(key: string, label: string, type: DeskField["type"], more: Partial<DeskField> = {}): DeskField {
  return { key, label, type, required: true, options: [], ...more };
}

/** What a workspace's desk has until somebody changes it. */
export const DEFAULT_SETUP: DeskSetup = {
  teams: [{ id: "team_it", name: "IT" }],
  priorities: ["Urgent", "High", "Normal", "Low"].map((name) => ({ id: `priority_${name.toLowerCase()}`, name })),
  fields: [],
  forms: [
    {
      key: "newEmployee",
      name: "New employee",
      description: "Get a new colleague's accounts and equipment ready.",
      teamId: "team_it",
      fields: [
        question("firstName", "First name", "text"),
        question("lastName", "Last name", "text"),
        question("email", "Work email", "email"),
        question("department", "Department", "choice", {
          options: ["Sales", "Engineering", "Marketing", "Finance", "IT", "Support"],
        }),
        question("jobTitle", "Job title", "text"),
        question("startDate", "Start date", "date"),
        question("managerEmail", "Manager's email", "email"),
      ],
    },
    {
      key: "help",
      name: "Get help",
      description: "Something is broken, or you need something.",
      teamId: "team_it",
      fields: [
        question("title", "What do you need?", "text"),
        question("description", "Details", "longText", { required: false }),
      ],
    },
  ],
};
