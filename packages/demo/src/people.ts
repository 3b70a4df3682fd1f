export const COMPANY_NAME = "Larkspur Labs";
export const DOMAIN = "larkspur.example";

export const DEPARTMENTS = ["Sales", "Engineering", "Marketing", "Finance", "IT", "Support"] as const;
export type Department = (typeof DEPARTMENTS)[number];

export type Person = {
  /** From 1, in the order below. Each system makes its own id from it. */
  number: number;
  firstName: string;
  lastName: string;
  name: string;
  email: string;
  department: Department;
  title: string;
};

const STAFF: Record<Department, string[]> = {
  Sales: [
    "Maya Okafor, VP of Sales",
    "Daniel Reyes, Account Executive",
    "Priya Nair, Account Executive",
    "Tom Lindqvist, Account Executive",
    "Sam Carter, Sales Operations Manager",
  ],
  Engineering: [
    "Wei Zhang, VP of Engineering",
    "Hannah Becker, Staff Engineer",
    "Luis Ortega, Software Engineer",
    "Aiko Tanaka, Software Engineer",
    "Sam Patel, Site Reliability Engineer",
  ],
  Marketing: ["Chloe Martin, Head of Marketing", "Jonas Novak, Content Lead", "Imani Brooks, Events Manager"],
  Finance: ["Grace Liu, Controller", "Omar Haddad, Accountant", "Elena Rossi, Billing Specialist"],
  IT: ["Noah Fischer, IT Manager", "Fatima Khan, Network Engineer", "Ben Adeyemi, Support Technician"],
  Support: ["Sofia Alvarez, Head of Support", "Ravi Menon, Support Engineer", "Nora Walsh, Support Engineer"],
};

export function emailOf(firstName: string, lastName: string, domain = DOMAIN): string {
  return `${`${firstName}.${lastName}`
    .normalize("NFD")
    .toLowerCase()
    .replaceAll(/[^a-z.]/g, "")}@${domain}`;
}

export const PEOPLE: Person[] = DEPARTMENTS.flatMap((department) =>
  STAFF[department].map((line) => ({ department, line })),
).map(({ department, line }, index) => {
  const [name = "", title = ""] = line.split(", ");
  const [firstName = "", lastName = ""] = name.split(" ");
  return { number: index + 1, firstName, lastName, name, email: emailOf(firstName, lastName), department, title };
});

/** The item at a position, going round when the list is too short. */
export function cycle<Item>(items: readonly Item[], position: number): Item {
  return items[position % items.length] as Item;
}

export function serial(prefix: string, number: number, digits: number): string {
  return prefix + String(number).padStart(digits, "0");
}

export function dayFromNow(days: number): string {
  return new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
}
