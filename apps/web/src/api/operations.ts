import type { OperationInput, OperationName, OperationOutput } from "@heddle/platform";
import {
  keepPreviousData,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { toast } from "@/ui/toast";
import { queryClient, refresh } from "./cache";
import { useLiveRefresh } from "./live";
import { type ApiError, request } from "./request";

export type { OperationInput, OperationName, OperationOutput };

export function api<Name extends OperationName>(
  name: Name,
  input: OperationInput<Name>,
  signal?: AbortSignal,
): Promise<OperationOutput<Name>> {
  return request(`/api/rpc/${name}`, input, { signal });
}

type QueryOptions = {
  enabled?: boolean;
  /** Live topics whose events fetch it again. */
  live?: string[];
  /** Keeps the last answer on screen while a changed input loads. */
  keepPrevious?: boolean;
  staleTime?: number;
  /** Also asks this often, where a lost hint would leave someone waiting. */
  pollMs?: number;
};

/** Cached under `[name, input]`. */
export function useOperation<Name extends OperationName>(
  name: Name,
  input: OperationInput<Name>,
  { live = [], keepPrevious, enabled = true, staleTime, pollMs }: QueryOptions = {},
): UseQueryResult<OperationOutput<Name>, ApiError> {
  useLiveRefresh(enabled ? live : [], [name, input]);
  return useQuery<OperationOutput<Name>, ApiError>({
    queryKey: [name, input],
    queryFn: () => api(name, input),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    enabled,
    staleTime,
    refetchInterval: pollMs,
  });
}

export function setOperationData<Name extends OperationName>(
  name: Name,
  input: OperationInput<Name>,
  data: OperationOutput<Name>,
): void {
  queryClient.setQueryData<unknown>([name, input], data);
}

type MutationOptions<Name extends OperationName> = {
  /** The operations, or whole areas such as `runs`, to fetch again afterwards. */
  refresh?: string[];
  onSuccess?(output: OperationOutput<Name>, input: OperationInput<Name>): void;
  /** A toast for success. */
  done?: string;
  /** The caller shows `error` itself, so no toast does. */
  inlineError?: boolean;
};

export function useOperationMutation<Name extends OperationName>(
  name: Name,
  options: MutationOptions<Name> = {},
): UseMutationResult<OperationOutput<Name>, ApiError, OperationInput<Name>> {
  return useMutation<OperationOutput<Name>, ApiError, OperationInput<Name>>({
    mutationFn: (input) => api(name, input),
    async onSuccess(output, input) {
      await refresh(...(options.refresh ?? []));
      if (options.done) toast.success(options.done);
      options.onSuccess?.(output, input);
    },
    onError(error) {
      if (!options.inlineError) toast.error(error.message);
    },
  });
}
