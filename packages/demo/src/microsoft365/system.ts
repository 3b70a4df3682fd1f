import { randomUUID } from "node:crypto";
import { Hono, type Context } from "hono";
import { z } from "zod";
import { hasAccessToken, oauthClient, oauthRoutes } from "../oauth.ts";
import { COMPANY_NAME, DOMAIN, PEOPLE, serial } from "../people.ts";
import { collection, type Collection, type Company } from "../store.ts";
import { arrive, table, type DemoSystem, type Env } from "../system.ts";

type User = {
  id: string;
  userPrincipalName: string;
  displayName: string;
  usageLocation?: string;
  createdDateTime: string;
  assignedLicenses: { skuId: string }[];
};

const E3 = { skuId: "05e9a617-0261-4cee-bb44-138d3ef5d965", skuPartNumber: "SPE_E3", seats: 100 };
const SKUS = [
  E3,
  { skuId: "06ebc4ee-1bb5-47dd-8120-11324bc54e06", skuPartNumber: "SPE_E5", seats: 5 },
  { skuId: "f8a1db68-be16-40ed-86d5-cb42ce701560", skuPartNumber: "POWER_BI_PRO", seats: 10 },
];

const newUser = z.object({
  accountEnabled: z.boolean(),
  displayName: z.string().min(1),
  mailNickname: z.string().min(1),
  userPrincipalName: z.email(),
  usageLocation: z.string().length(2).optional(),
  department: z.string().min(1).optional(),
  passwordProfile: z.object({
    password: z
      .string()
      .min(8)
      .regex(/[a-z]/)
      .regex(/[A-Z]/)
      .regex(/[^a-z]/i),
  }),
});

const users = (company: Company): Collection<User> => collection(company, "microsoft365.user");

async function findUser(company: Company, reference: string): Promise<User | undefined> {
  return (await users(company).list()).find(({ id, userPrincipalName }) =>
    [id, userPrincipalName.toLowerCase()].includes(reference.toLowerCase()),
  );
}

async function seatsUsed(company: Company, skuId: string): Promise<number> {
  return (await users(company).list()).filter((user) =>
    user.assignedLicenses.some((license) => license.skuId === skuId),
  ).length;
}

function refuse(
  c: Context<Env>,
  message: string,
  status: 400 | 401 | 404 = 400,
  code = "Request_BadRequest",
): Response {
  return c.json(
    { error: { code, message, innerError: { date: new Date().toISOString(), "request-id": randomUUID() } } },
    status,
  );
}

function withUser(handle: (c: Context<Env>, user: User) => Promise<Response>): (c: Context<Env>) => Promise<Response> {
  return async (c) => {
    const reference = c.req.param("user") ?? "";
    const user = await findUser(c.env.company, reference);
    return user
      ? handle(c, user)
      : refuse(c, `Resource '${reference}' does not exist.`, 404, "Request_ResourceNotFound");
  };
}

async function assignLicense(c: Context<Env>, user: User): Promise<Response> {
  const { company } = c.env;
  const { addLicenses, removeLicenses } = await c.req.json<{
    addLicenses?: { skuId: string }[];
    removeLicenses?: string[];
  }>();
  if (!addLicenses || !removeLicenses)
    return refuse(c, "One or more parameters of the operation 'assignLicense' are missing.");
  if (!user.usageLocation) return refuse(c, "License assignment cannot be done for user with invalid usage location.");
  for (const { skuId } of addLicenses) {
    const sku = SKUS.find((candidate) => candidate.skuId === skuId);
    if (!sku) return refuse(c, `License ${skuId} does not correspond to a valid company License.`);
    if (user.assignedLicenses.some((license) => license.skuId === skuId)) continue;
    if ((await seatsUsed(company, skuId)) >= sku.seats)
      return refuse(c, `Subscription with SKU ${skuId} does not have any available licenses.`);
    user.assignedLicenses.push({ skuId });
    await users(company).put(user);
    await arrive(company, "microsoft365", `Gave ${user.userPrincipalName} the licence ${sku.skuPartNumber}`);
  }
  return c.json(user);
}

const graph = new Hono<Env>()
  .use(async (c, next) =>
    hasAccessToken(c, "microsoft365")
      ? next()
      : refuse(c, "Access token is not valid.", 401, "InvalidAuthenticationToken"),
  )
  .get("/organization", (c) => c.json({ value: [{ displayName: `${COMPANY_NAME} (demo)` }] }))
  .get("/subscribedSkus", async (c) => {
    const value = SKUS.map(async ({ seats, ...sku }) => ({
      ...sku,
      prepaidUnits: { enabled: seats },
      consumedUnits: await seatsUsed(c.env.company, sku.skuId),
    }));
    return c.json({ value: await Promise.all(value) });
  })
  .post("/users", async (c) => {
    const { data, error } = newUser.safeParse(await c.req.json());
    if (!data)
      return refuse(
        c,
        `Invalid value specified for property '${String(error.issues[0]?.path[0])}' of resource 'User'.`,
      );
    const { userPrincipalName, displayName, usageLocation } = data;
    if (!userPrincipalName.toLowerCase().endsWith(`@${DOMAIN}`)) {
      return refuse(
        c,
        `The domain portion of the userPrincipalName property is invalid. You must use one of the verified domain names in your organization (${DOMAIN}).`,
      );
    }
    if (await findUser(c.env.company, userPrincipalName))
      return refuse(c, "Another object with the same value for property userPrincipalName already exists.");
    const user = { id: randomUUID(), userPrincipalName, displayName };
    await users(c.env.company).put({
      ...user,
      usageLocation,
      createdDateTime: new Date().toISOString(),
      assignedLicenses: [],
    });
    await arrive(c.env.company, "microsoft365", `Created the user ${userPrincipalName}`);
    return c.json(user, 201);
  })
  .get(
    "/users/:user",
    withUser(async (c, user) => c.json(user)),
  )
  .patch(
    "/users/:user",
    withUser(async (c, user) => {
      const { usageLocation = user.usageLocation } = await c.req.json<Partial<User>>();
      await users(c.env.company).put({ ...user, usageLocation });
      return c.body(null, 204);
    }),
  )
  .post("/users/:user/assignLicense", withUser(assignLicense));

export const microsoft365: DemoSystem = {
  name: "microsoft365",
  title: "Microsoft 365",
  routes: new Hono<Env>().route(`/${DOMAIN}/oauth2/v2.0/token`, oauthRoutes("microsoft365")).route("/v1.0", graph),
  seed: (company) =>
    users(company).put(
      ...PEOPLE.map(({ number, name, email }) => ({
        id: serial("00000000-0000-4000-8000-", number, 12),
        userPrincipalName: email,
        displayName: name,
        usageLocation: "US",
        createdDateTime: "2025-01-06T09:00:00Z",
        assignedLicenses: [{ skuId: E3.skuId }],
      })),
    ),
  connections: (company, { base }) => [
    {
      app: "microsoft365",
      name: "Demo Microsoft 365",
      config: { tenantId: DOMAIN, ...oauthClient(company, "microsoft365"), apiUrl: base, loginUrl: base },
    },
  ],
  async tables(company) {
    const rows = (await users(company).list())
      .reverse()
      .map(({ displayName, userPrincipalName, usageLocation, assignedLicenses }) => {
        const held = SKUS.filter((sku) => assignedLicenses.some(({ skuId }) => skuId === sku.skuId));
        return [displayName, userPrincipalName, usageLocation, held.map((sku) => sku.skuPartNumber).join(", ")];
      });
    return [table("Users", ["Name", "Sign-in address", "Country", "Licences"], rows)];
  },
};
