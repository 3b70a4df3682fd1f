export { queryClient, refresh } from "./cache";
export * from "./live";
export * from "./operations";
export { ApiError } from "./request";
export { useCan, useSession } from "./session";
