import { z } from "zod";
import { cycle, dayFromNow, DEPARTMENTS, emailOf, PEOPLE, serial } from "../people.ts";
import { enrol } from "../slack/workspace.ts";
import { collection, type Collection, type Company } from "../store.ts";
import { defineEvent, randomId } from "../system.ts";

export type Profile = {
  login: string;
  email: string;
  firstName: string;
  lastName: string;
  department?: string;
  title?: string;
};
export type User = { id: string; status: string; created: string; profile: Profile };
export type Group = { id: string; type: "OKTA_GROUP" | "BUILT_IN"; profile: { name: string }; members: string[] };

export const users = (company: Company): Collection<User> => collection(company, "okta.user");
export const groups = (company: Company): Collection<Group> => collection(company, "okta.group");

export async function findUser(company: Company, reference: string): Promise<User | undefined> {
  return (await users(company).list()).find(
    ({ id, profile }) => id === reference || profile.login.toLowerCase() === reference.toLowerCase(),
  );
}

export async function addUser(company: Company, profile: Profile, activate: boolean): Promise<User> {
  const user = {
    id: randomId("00u", 17),
    status: activate ? "PROVISIONED" : "STAGED",
    created: new Date().toISOString(),
    profile,
  };
  await users(company).put(user);
  // The company provisions Slack from Okta, as many do.
  if (activate) await enrol(company, { name: `${profile.firstName} ${profile.lastName}`, email: profile.email });
  return user;
}

export async function seedOkta(company: Company): Promise<void> {
  const staff = PEOPLE.map(({ number, email, firstName, lastName, department, title }) => ({
    id: serial("00u", number, 17),
    status: "ACTIVE",
    created: `${dayFromNow(-number * 30)}T09:00:00.000Z`,
    profile: { login: email, email, firstName, lastName, department, title },
  }));
  await users(company).put(...staff);
  await groups(company).put(
    ...["Everyone", ...DEPARTMENTS, "VPN Users", "Salesforce Users", "Contractors"].map((name, index): Group => ({
      id: serial("00g", index + 1, 17),
      type: index === 0 ? "BUILT_IN" : "OKTA_GROUP",
      profile: { name },
      members: staff.filter(({ profile }) => profile.department === name).map(({ id }) => id),
    })),
  );
}

const FIRST_NAMES = ["Jordan", "Riley", "Casey", "Avery", "Quinn", "Rowan", "Emery"];
const LAST_NAMES = ["Lee", "Mensah", "Varga", "Costa", "Iyer", "Brandt", "Sato", "Duarte", "Hale"];

const name = z.string().trim().min(1).max(50).optional();

const newcomerInput = z.object({
  firstName: name.meta({ title: "First name", description: "Left empty, a new name is made up each time." }),
  lastName: name.meta({ title: "Last name" }),
  department: z.enum(DEPARTMENTS).default("Sales").meta({ title: "Department" }),
});

/** Somebody who does not work here yet, however often the event is fired. */
async function newcomer(company: Company, input: z.output<typeof newcomerInput>): Promise<Required<Profile>> {
  const counter = collection<{ id: string; count: number }>(company, "counter");
  const count = (await counter.get("hires"))?.count ?? 0;
  await counter.put({ id: "hires", count: count + 1 });
  const { firstName = cycle(FIRST_NAMES, count), lastName = cycle(LAST_NAMES, count), department } = input;
  const plain = emailOf(firstName, lastName);
  const usable = /^\w+\.\w+@/.test(plain) && !(await findUser(company, plain));
  const email = usable ? plain : plain.replace(/.*@/, `hire${count + 1}@`);
  return { firstName, lastName, email, login: email, department, title: `${department} Associate` };
}

export const hire = defineEvent({
  name: "hire",
  title: "Hire someone",
  description: 'A manager submits the service desk\'s "New employee" form.',
  input: newcomerInput,
  async fire(company, input) {
    const { login: _, title, ...person } = await newcomer(company, input);
    const managerEmail = PEOPLE.find(({ department }) => department === input.department)?.email ?? "";
    const answers = { ...person, jobTitle: title, startDate: dayFromNow(14), managerEmail };
    return {
      summary: `${person.firstName} ${person.lastName} joins ${person.department} in two weeks.`,
      submission: { form: "newEmployee", answers, requester: managerEmail },
    };
  },
});

export const addOktaUser = defineEvent({
  name: "addOktaUser",
  title: "Add an Okta user",
  description: "An admin creates a user in Okta by hand.",
  polledApp: "okta",
  input: newcomerInput,
  async fire(company, input) {
    const { profile } = await addUser(company, await newcomer(company, input), true);
    return { summary: `${profile.login} now has an Okta account.` };
  },
});
