import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { type OperationOutput, useCan, useOperationMutation } from "@/api";
import { browserTimeZone } from "@/lib/format";
import { AppIcons } from "@/ui/app-icons";
import { Spinner } from "@/ui/spinner";

export type Template = OperationOutput<"templates.list">["templates"][number];

export function TemplateCards({ templates, brief }: { templates: Template[]; brief?: boolean }): ReactNode {
  const router = useRouter();
  const canBuild = useCan("workflows:write");
  const use = useOperationMutation("templates.use", {
    refresh: ["workflows.list"],
    onSuccess: ({ workflowId }) => router.push(`/workflow?id=${workflowId}`),
  });
  return (
    <ul className={`grid gap-3 ${brief ? "md:grid-cols-3" : "sm:grid-cols-2"}`}>
      {templates.map(({ id, name, description, apps, missing }) => (
        <li key={id} className="flex min-w-0">
          <button
            type="button"
            disabled={!canBuild || use.isPending}
            onClick={() => use.mutate({ id, timeZone: browserTimeZone() })}
            className="card flex w-full flex-col gap-1 p-3.5 text-left wrap-anywhere transition-colors enabled:hover:border-accent"
          >
            <span className="mb-1.5 flex w-full items-center justify-between">
              <AppIcons apps={apps} most={7} />
              {use.isPending && use.variables.id === id && <Spinner className="text-muted" />}
            </span>
            <span className="font-medium">{name}</span>
            <span className={brief ? "line-clamp-2 text-muted" : "text-muted"}>{description}</span>
            {!brief && missing.length > 0 && (
              <span className="mt-auto pt-2 text-xs text-faint">
                Needs {missing.length === 1 ? "a connection" : `${missing.length} connections`}, or the demo company
              </span>
            )}
          </button>
        </li>
      ))}
    </ul>
  );
}
