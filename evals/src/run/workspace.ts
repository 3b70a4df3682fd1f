import {
  callOperation,
  createWorkspaceWithKey,
  type OperationInput,
  type OperationName,
  type OperationOutput,
  type Platform,
  principalFor,
} from "@heddle/platform";
import { PERSON } from "../cases/case.ts";

export type Call = <Name extends OperationName>(
  name: Name,
  input: OperationInput<Name>,
) => Promise<OperationOutput<Name>>;

export type EvalWorkspace = { tenantId: string; call: Call };

const PERSON_ID = "user_evals";

/** A new workspace with the demo company in it, used as the person in the cases. */
export async function openWorkspace(platform: Platform, name: string): Promise<EvalWorkspace> {
  const person = { id: PERSON_ID, name: PERSON.name, email: PERSON.email, emailVerified: true };
  await platform.db.systemClient.user.createMany({ data: person, skipDuplicates: true });
  const { tenantId } = await createWorkspaceWithKey(platform, name);
  await platform.db.systemClient.member.create({ data: { tenantId, userId: PERSON_ID, role: "admin" } });
  const principal = await principalFor(platform, tenantId, PERSON_ID, { via: "session" });
  if (!principal) throw new Error("The person did not become a member.");
  const call: Call = (operation, input) => callOperation(platform, principal, operation, input);
  await call("demo.enable", {});
  return { tenantId, call };
}
