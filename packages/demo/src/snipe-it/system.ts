import { Hono, type Context } from "hono";
import { html } from "hono/html";
import { z } from "zod";
import { arrive, credential, pageOf, table, type DemoSystem, type Env } from "../system.ts";
import { assets, CATEGORIES, seedInventory, users, type Asset } from "./inventory.ts";

const LONGEST_PAGE = 20;

const newUser = z.object({
  first_name: z.string().min(1),
  last_name: z.string().default(""),
  username: z.string().min(1),
  email: z.email(),
  password: z.string().min(8),
  password_confirmation: z.string(),
});

/** Snipe-IT escapes the text that it returns. */
const escaped = (text: string): string => String(html`${text}`);

/** And it refuses with a 200. */
function refuse(c: Context<Env>, messages: string | Record<string, string[] | undefined>): Response {
  return c.json({ status: "error", messages, payload: null });
}

function listed(c: Context<Env>, rows: object[]): Response {
  const { offset, limit } = c.req.query();
  return c.json({
    total: rows.length,
    rows: pageOf(rows, Number(offset ?? 0), Math.min(Number(limit) || LONGEST_PAGE, LONGEST_PAGE)).page,
  });
}

function wireAsset({ id, tag, model, categoryId, deployable, userId }: Asset): object {
  return {
    id: Number(id),
    asset_tag: tag,
    serial: `SN${Number(id) * 7919 + 100_000}`,
    model: { name: escaped(model) },
    category: { id: categoryId },
    status_label: { status_meta: userId ? "deployed" : deployable ? "deployable" : "undeployable" },
    assigned_to: userId ? { id: Number(userId), type: "user" } : null,
  };
}

const isFree = (asset: Asset): boolean => asset.deployable && !asset.userId;

const routes = new Hono<Env>()
  .basePath("/api/v1")
  .use(async (c, next) =>
    c.req.header("authorization") === `Bearer ${credential(c.env.company, "snipeIt")}`
      ? next()
      : c.json({ status: "error", message: "Unauthorized or unauthenticated." }, 401),
  )
  .get("/users/me", (c) => c.json({ id: 1000, name: "Heddle" }))
  .get("/categories", (c) =>
    listed(
      c,
      (c.req.query("category_type") ?? "asset") === "asset"
        ? CATEGORIES.map(({ id, name }) => ({ id, name: escaped(name), category_type: "Asset" }))
        : [],
    ),
  )
  .get("/users", async (c) => {
    const wanted = c.req.query("email")?.toLowerCase();
    const found = (await users(c.env.company).list()).filter(({ email }) => !wanted || email.toLowerCase() === wanted);
    return listed(
      c,
      found.map(({ id, name, email }) => ({ id: Number(id), name: escaped(name), email: escaped(email) })),
    );
  })
  .post("/users", async (c) => {
    const { data, error } = newUser.safeParse(await c.req.json());
    if (!data) return refuse(c, z.flattenError(error).fieldErrors);
    const all = await users(c.env.company).list();
    if (all.some(({ username }) => username === data.username))
      return refuse(c, { username: ["The username has already been taken."] });
    const id = all.length + 1;
    await users(c.env.company).put({
      id: String(id),
      name: `${data.first_name} ${data.last_name}`,
      username: data.username,
      email: data.email,
    });
    await arrive(c.env.company, "snipeIt", `Created the user ${data.email}`);
    return c.json({ status: "success", messages: "User was successfully created.", payload: { id } });
  })
  .get("/hardware", async (c) => {
    const { status, category_id, search = "" } = c.req.query();
    const found = (await assets(c.env.company).list()).filter(
      (asset) =>
        (status !== "RTD" || isFree(asset)) &&
        (!category_id || asset.categoryId === Number(category_id)) &&
        `${asset.model} ${asset.tag}`.toLowerCase().includes(search.toLowerCase()),
    );
    return listed(c, found.map(wireAsset));
  })
  .get("/hardware/:id", async (c) => {
    const asset = await assets(c.env.company).get(c.req.param("id"));
    return asset ? c.json(wireAsset(asset)) : refuse(c, "Asset does not exist.");
  })
  .post("/hardware/:id/checkout", async (c) => {
    const { company } = c.env;
    const { checkout_to_type, assigned_user, note } = await c.req.json<{
      checkout_to_type?: string;
      assigned_user?: unknown;
      note?: string;
    }>();
    const [asset, user] = [
      await assets(company).get(c.req.param("id")),
      await users(company).get(String(assigned_user)),
    ];
    if (checkout_to_type !== "user")
      return refuse(c, { checkout_to_type: ["The checkout to type field is required."] });
    if (!asset || !user) return refuse(c, asset ? "Checkout target does not exist." : "Asset does not exist.");
    if (!isFree(asset)) return refuse(c, "That asset is not available for checkout!");
    await assets(company).put({ ...asset, userId: user.id });
    await arrive(company, "snipeIt", `Checked out ${asset.model} (${asset.tag}) to ${user.name}`, note);
    return c.json({ status: "success", messages: "Asset checked out successfully.", payload: { asset: asset.tag } });
  });

export const snipeIt: DemoSystem = {
  name: "snipeIt",
  title: "Snipe-IT",
  routes,
  seed: seedInventory,
  connections: (company, { base }) => [
    { app: "snipeIt", name: "Demo Snipe-IT", config: { url: base, apiToken: credential(company, "snipeIt") } },
  ],
  async tables(company) {
    const names = new Map((await users(company).list()).map(({ id, name }) => [id, name]));
    const rows = (await assets(company).list()).map((asset) => [
      asset.tag,
      asset.model,
      asset.userId ? "Checked out" : asset.deployable ? "Ready to deploy" : "Out for repair",
      names.get(asset.userId ?? ""),
    ]);
    return [table("Assets", ["Tag", "Model", "Status", "Checked out to"], rows)];
  },
};
