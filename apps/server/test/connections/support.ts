import { hash, randomUUID } from "node:crypto";
import { guardFor } from "@heddle/platform";
import { serve } from "../../../../packages/connectors/test/core/support.ts";

/** Opens a server that the test started to this platform's workflows. */
export function allow(platform, server) {
  guardFor(platform).allow(server.host);
  return server;
}

export function workflowOf(body, name = "Test") {
  return `export default workflow({ name: "${name}", trigger: triggers.manual({}), async run(trigger) {\n${body}\n} });`;
}

export function runOf(workspace, { id }, input = {}) {
  return workspace.call("runs.start", { workflowId: id, input, wait: true });
}

/** An authorization server that insists on PKCE, and lets each code and refresh token work once. */
export async function oauthServer(t, prefix = "") {
  const state = {
    challenges: new Map(),
    access: new Set(),
    refresh: new Set(),
    refreshes: 0,
    forms: [],
    lifetime: 3600,
  };
  const issue = (set) => [...set.add(prefix + randomUUID())].at(-1);
  const server = await serve(t, ({ path, body }) => {
    const { url } = server;
    if (path === "/.well-known/oauth-authorization-server") {
      const endpoints = {
        authorization_endpoint: `${url}/authorize`,
        token_endpoint: `${url}/token`,
        registration_endpoint: `${url}/register`,
      };
      return {
        json: {
          issuer: url,
          ...endpoints,
          response_types_supported: ["code"],
          token_endpoint_auth_methods_supported: ["none"],
        },
      };
    }
    if (path === "/register") return { status: 201, json: { ...JSON.parse(body), client_id: "registered" } };
    if (path !== "/token") return { status: 404, json: {} };
    const form = Object.fromEntries(new URLSearchParams(body));
    state.forms.push(form);
    const proven = form.code && state.challenges.get(form.code) === hash("sha256", form.code_verifier, "base64url");
    const valid =
      form.grant_type === "client_credentials" ||
      (proven && state.challenges.delete(form.code)) ||
      state.refresh.delete(form.refresh_token);
    if (form.grant_type === "refresh_token") state.refreshes++;
    if (!valid) return { status: 400, json: { error: "invalid_grant" } };
    return {
      json: { access_token: issue(state.access), refresh_token: issue(state.refresh), expires_in: state.lifetime },
    };
  });
  return Object.assign(state, server, {
    accepts: ({ headers }) => state.access.has(headers.authorization?.slice("Bearer ".length)),
    /** What a browser would bring back from the sign-in page. */
    consent(authorizeUrl) {
      const query = new URL(authorizeUrl).searchParams;
      const code = randomUUID();
      state.challenges.set(code, query.get("code_challenge"));
      return { state: query.get("state"), code };
    },
  });
}
