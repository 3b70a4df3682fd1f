import { createWorkspace, parseInput, type Platform } from "@heddle/platform";
import { chooseWorkspace, describeSession, sessionPrincipal } from "@heddle/platform/auth/sessions";
import { acceptInvitation, describeInvitation } from "@heddle/platform/members/invitations";
import { id, label } from "@heddle/platform/operations/shapes";
import { Hono } from "hono";
import { z } from "zod";
import { readJson } from "../http/body.ts";
import type { HttpEnv } from "../http/context.ts";
import { jsonReply } from "../http/reply.ts";
import { currentSession, requireSession, throttleStranger } from "./authenticate.ts";

const byId = z.object({ id });
const byName = z.object({ name: label });

/** What a person does outside any one workspace. These take a session only, never a key or a token. */
export function sessionRoutes(platform: Platform): Hono<HttpEnv> {
  return new Hono<HttpEnv>()
    .get("/session", async (c) => {
      const session = await currentSession(platform, c);
      if (!session) throttleStranger(platform, c);
      return jsonReply(await describeSession(platform, session));
    })
    .post("/session/workspace", async (c) => {
      const session = await requireSession(platform, c);
      const { tenantId } = sessionPrincipal(session, parseInput(byId, await readJson(c)).id);
      await chooseWorkspace(platform, session, tenantId);
      return jsonReply({ id: tenantId });
    })
    .post("/session/workspaces", async (c) => {
      const session = await requireSession(platform, c);
      const tenantId = await createWorkspace(platform, session.user, parseInput(byName, await readJson(c)).name);
      await chooseWorkspace(platform, session, tenantId);
      return jsonReply({ id: tenantId });
    })
    .get("/invitation", async (c) => {
      throttleStranger(platform, c);
      return jsonReply(await describeInvitation(platform, c.req.query("id") ?? ""));
    })
    .post("/invitation/accept", async (c) => {
      const session = await requireSession(platform, c);
      const tenantId = await acceptInvitation(platform, session.user, parseInput(byId, await readJson(c)).id);
      await chooseWorkspace(platform, session, tenantId);
      return jsonReply({ id: tenantId });
    });
}
