import { Hono, type Context } from "hono";
import { z } from "zod";
import { arrive, credential, pageOf, randomId, table, type DemoSystem, type Env } from "../system.ts";
import { addOktaUser, addUser, findUser, groups, hire, seedOkta, users } from "./directory.ts";

const LONGEST_PAGE = 20;

const newUser = z.object({
  profile: z.looseObject({
    firstName: z.string().min(1).max(50),
    lastName: z.string().min(1).max(50),
    email: z.email(),
    login: z.email(),
  }),
});

function refuse(
  c: Context<Env>,
  status: 400 | 401 | 403 | 404,
  errorCode: string,
  errorSummary: string,
  causes: string[] = [],
): Response {
  const errorCauses = causes.map((cause) => ({ errorSummary: cause }));
  return c.json({ errorCode, errorSummary, errorLink: errorCode, errorId: randomId("oae", 12), errorCauses }, status);
}

const missing = (c: Context<Env>): Response => refuse(c, 404, "E0000007", "Not found: Resource not found");

function listed(c: Context<Env>, items: object[]): Response {
  const { after = "0", limit } = c.req.query();
  const { page, next } = pageOf(items, Number(after), Math.min(Number(limit) || LONGEST_PAGE, LONGEST_PAGE));
  const query = new URLSearchParams({ ...c.req.query(), after: String(next) });
  if (next) c.header("link", `<${c.env.base}${c.req.path}?${query}>; rel="next"`);
  return c.json(page);
}

function startsWith(texts: string[], q = ""): boolean {
  return texts.some((text) => text.toLowerCase().startsWith(q.toLowerCase()));
}

const routes = new Hono<Env>()
  .basePath("/api/v1")
  .use(async (c, next) =>
    c.req.header("authorization") === `SSWS ${credential(c.env.company, "okta")}`
      ? next()
      : refuse(c, 401, "E0000011", "Invalid token provided"),
  )
  .get("/users", async (c) => {
    const { search, q } = c.req.query();
    const from = /^created g[et] "(\d{4}-[\d-]+T[\d:]+\.\d{3}Z)"$/.exec(search ?? "")?.[1];
    if (search && !from) return refuse(c, 400, "E0000031", "Invalid search criteria.");
    const found = (await users(c.env.company).list()).filter(({ created, status, profile }) =>
      from
        ? created >= from
        : status !== "DEPROVISIONED" && startsWith([profile.firstName, profile.lastName, profile.email], q),
    );
    return listed(c, found);
  })
  .get("/users/:user", async (c) => {
    const user = await findUser(c.env.company, c.req.param("user"));
    return user ? c.json(user) : missing(c);
  })
  .post("/users", async (c) => {
    const { data, error } = newUser.safeParse(await c.req.json());
    if (!data)
      return refuse(
        c,
        400,
        "E0000001",
        "Api validation failed",
        error.issues.map(({ path, message }) => `${String(path.at(-1))}: ${message}`),
      );
    if (await findUser(c.env.company, data.profile.login)) {
      return refuse(c, 400, "E0000001", "Api validation failed: login", [
        "login: An object with this field already exists in the current organization",
      ]);
    }
    const user = await addUser(c.env.company, data.profile, c.req.query("activate") !== "false");
    await arrive(c.env.company, "okta", `Created the user ${user.profile.login}`);
    return c.json(user);
  })
  .post("/users/:user/lifecycle/deactivate", async (c) => {
    const user = await findUser(c.env.company, c.req.param("user"));
    if (!user || user.status === "DEPROVISIONED") return missing(c);
    await users(c.env.company).put({ ...user, status: "DEPROVISIONED" });
    await arrive(c.env.company, "okta", `Deactivated ${user.profile.login}`);
    return c.json({});
  })
  .get("/groups", async (c) => {
    const found = (await groups(c.env.company).list()).filter(({ profile }) =>
      startsWith([profile.name], c.req.query("q")),
    );
    return listed(
      c,
      found.map(({ members: _, ...group }) => group),
    );
  })
  .get("/groups/:group", async (c) => {
    const group = await groups(c.env.company).get(c.req.param("group"));
    return group ? c.json({ ...group, members: undefined }) : missing(c);
  })
  .put("/groups/:group/users/:user", async (c) => {
    const { company } = c.env;
    const [group, user] = [
      await groups(company).get(c.req.param("group")),
      await users(company).get(c.req.param("user")),
    ];
    if (!group || !user) return missing(c);
    if (group.type !== "OKTA_GROUP")
      return refuse(c, 403, "E0000006", "You do not have permission to perform the requested action");
    if (!group.members.includes(user.id)) {
      await groups(company).put({ ...group, members: [...group.members, user.id] });
      await arrive(company, "okta", `Added ${user.profile.login} to ${group.profile.name}`);
    }
    return c.body(null, 204);
  });

export const okta: DemoSystem = {
  name: "okta",
  title: "Okta",
  routes,
  seed: seedOkta,
  connections: (company, { base }) => [
    { app: "okta", name: "Demo Okta", config: { orgUrl: base, apiToken: credential(company, "okta") } },
  ],
  async tables(company) {
    const all = await groups(company).list();
    const rows = (await users(company).list()).reverse().map(({ id, status, profile }) => {
      const names = all.filter(({ members }) => members.includes(id)).map((group) => group.profile.name);
      return [`${profile.firstName} ${profile.lastName}`, profile.login, profile.title, status, names.join(", ")];
    });
    return [table("Users", ["Name", "Login", "Job title", "Status", "Groups"], rows)];
  },
  events: [hire, addOktaUser],
};
