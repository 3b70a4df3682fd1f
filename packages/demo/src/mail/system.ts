import { DOMAIN } from "../people.ts";
import { credential, type DemoSystem } from "../system.ts";

export const mail: DemoSystem = {
  name: "email",
  title: "Mailbox",
  connections: (company, { smtp }) => [
    {
      app: "email",
      name: "Demo mailbox",
      config: {
        ...smtp,
        security: "none",
        user: company.id,
        password: credential(company, "smtp"),
        from: `automations@${DOMAIN}`,
      },
    },
  ],
};
