import { decideApproval, findApprovalLink, type Platform, readApproval, recordAudit } from "@heddle/platform";
import { Hono } from "hono";
import { readBody } from "../http/body.ts";
import type { HttpEnv } from "../http/context.ts";
import { approvalPage, unknownLinkPage } from "./page.ts";

const MOST_FORM_BYTES = 64 * 1024;
const HEADERS = {
  "content-security-policy":
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

/** The page behind a mailed link. Scanners open links, so only a press of its buttons decides. */
export function approvalRoutes(platform: Platform): Hono<HttpEnv> {
  return new Hono<HttpEnv>().on(["GET", "POST"], "/:token", async (c) => {
    const link = await findApprovalLink(platform, c.req.param("token"));
    if (!link) return c.html(unknownLinkPage(), 404, HEADERS);
    const { tenantId, approvalId, email } = link;
    const form = new URLSearchParams(c.req.method === "POST" ? (await readBody(c, MOST_FORM_BYTES)).toString() : "");
    const choice = form.get("decision");
    const standing = await readApproval(platform, tenantId, approvalId, { email });
    const pressed = choice === "approve" || choice === "reject";
    if (!pressed || !standing.canDecide) {
      return c.html(approvalPage(standing, email, pressed && standing.status !== "pending"), 200, HEADERS);
    }
    const decision = { approved: choice === "approve", comment: form.get("comment") ?? undefined, via: "email" };
    const { approval, decidedNow } = await decideApproval(platform, tenantId, approvalId, { email }, decision);
    const change = {
      action: "approvals.decide",
      target: approvalId,
      details: { approved: decision.approved, decidedNow },
    };
    await recordAudit(platform, { tenantId, userId: email, name: email, via: "email" }, change);
    return c.html(approvalPage(approval, email, !decidedNow), 200, HEADERS);
  });
}
