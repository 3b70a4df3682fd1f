import { authRequest } from "./actions";
import { nextPage } from "./next-page";

/** An assistant's sign-in arrives with a signed query, which the server needs back to carry on. */
function oauthQuery(): { oauth_query?: string } {
  return new URLSearchParams(location.search).has("sig") ? { oauth_query: location.search.slice(1) } : {};
}

/** `callbackURL` is where the link that confirms the address leads. */
export function signUp(fields: Record<string, string>, headers?: Record<string, string>): Promise<void> {
  return enter("sign-up/email", { ...fields, callbackURL: "/verify-email" }, headers);
}

/** Signs in or up, then goes where the server says, or where the person was heading. */
export async function enter(path: string, body: object, headers?: Record<string, string>): Promise<void> {
  const reply = await authRequest<{ url?: string; token?: string | null }>(path, { ...body, ...oauthQuery() }, headers);
  // Where addresses must be confirmed, a sign-up gives no session yet.
  const next = reply.token === null ? "/verify-email?sent=1" : nextPage(location.search, location.origin);
  location.assign(reply.url ?? next);
}
