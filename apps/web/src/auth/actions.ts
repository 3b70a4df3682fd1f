import { request } from "@/api/request";
import { toast } from "@/ui/toast";

export function authRequest<Reply = unknown>(
  path: string,
  body?: object,
  headers?: Record<string, string>,
): Promise<Reply> {
  return request(`/api/auth/${path}`, body, { headers });
}

/** Loads the page afresh, so that nothing of the last account or workspace stays in memory. */
function thenLoad(change: Promise<unknown>, path: string): void {
  change.then(
    () => location.assign(path),
    (error: Error) => toast.error(error.message),
  );
}

export function signOut(path: string = "/sign-in"): void {
  thenLoad(authRequest("sign-out", {}), path);
}

export function switchWorkspace(id: string): void {
  thenLoad(request("/api/session/workspace", { id }), "/");
}
