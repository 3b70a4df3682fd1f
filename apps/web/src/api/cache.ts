import { stringifyJson } from "@heddle/language/values/json";
import { QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./request";

function isPassing(error: Error): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 502);
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error) {
      // The shell goes to the sign-in page once it sees that the session has ended.
      if (error instanceof ApiError && error.status === 401) void refresh("session");
    },
  }),
  defaultOptions: {
    // The browser's idea of being offline says nothing about a server on this machine.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && isPassing(error),
      queryKeyHashFn: (key) => stringifyJson(key),
    },
    mutations: { networkMode: "always" },
  },
});

/** Fetches these operations, or whole areas such as `runs`, again. */
export async function refresh(...names: string[]): Promise<void> {
  await queryClient.invalidateQueries({
    predicate: ({ queryKey: [key] }) => names.some((name) => key === name || String(key).startsWith(`${name}.`)),
  });
}
