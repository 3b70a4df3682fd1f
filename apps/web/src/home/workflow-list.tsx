import { SearchX, Workflow } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useCan, useOperation } from "@/api";
import { formatCount } from "@/lib/format";
import { useDebounced } from "@/lib/use-debounced";
import { Section } from "@/shell/page";
import { AppIcons } from "@/ui/app-icons";
import { SearchInput } from "@/ui/input";
import { Pager } from "@/ui/pager";
import { Select } from "@/ui/select";
import { EmptyState, Loaded } from "@/ui/states";
import { type Column, ROW_TARGET, Table } from "@/ui/table";
import { TimeAgo } from "@/ui/time";
import { HealthBadge, LastRun, type ListedWorkflow } from "./health";
import { ImportWorkflow } from "./import-workflow";
import { WorkflowMenu } from "./workflow-menu";

const PAGE = 25;
const NOTHING = <span className="text-faint">–</span>;

const VIEWS = [
  { value: "", label: "All current" },
  { value: "paused", label: "Paused" },
  { value: "archived", label: "Archived" },
] as const;

const COLUMNS: Column<ListedWorkflow>[] = [
  {
    title: "Name",
    cell: ({ id, name, apps }) => (
      <div className="flex items-center gap-3">
        <span className="w-17 shrink-0 max-xl:hidden">
          <AppIcons apps={apps.length > 0 ? apps : ["workflows"]} />
        </span>
        <Link
          href={`/workflow?id=${id}`}
          prefetch={false}
          title={name}
          className={`truncate font-medium ${ROW_TARGET}`}
        >
          {name}
        </Link>
      </div>
    ),
  },
  { title: "Health", className: "w-33", cell: (workflow) => <HealthBadge workflow={workflow} /> },
  {
    title: "Last run",
    className: "w-44 text-muted max-md:hidden",
    cell: (workflow) => (workflow.lastRun ? <LastRun workflow={workflow} /> : NOTHING),
  },
  {
    title: "Next run",
    className: "w-28 text-muted max-md:hidden",
    cell: ({ nextRunAt }) => (nextRunAt ? <TimeAgo time={nextRunAt} /> : NOTHING),
  },
  {
    title: "Actions",
    untitled: true,
    className: "w-12 leading-0 text-clip!",
    cell: (workflow) => <WorkflowMenu workflow={workflow} />,
  },
];

export function WorkflowList(): ReactNode {
  const [typed, setTyped] = useState("");
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("");
  const [offset, setOffset] = useState(0);
  const search = useDebounced(typed.trim());
  const canBuild = useCan("workflows:write");
  const list = useOperation(
    "workflows.list",
    { search: search || undefined, status: view || undefined, limit: PAGE, offset },
    { live: ["workflows", "runs"], keepPrevious: true },
  );
  if (offset > 0 && list.data && !list.isPlaceholderData && offset >= list.data.total) setOffset(0);
  const controls = (
    <>
      <SearchInput
        label="Search workflows"
        className="w-52"
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          setOffset(0);
        }}
      />
      <Select
        aria-label="Show"
        value={view}
        options={VIEWS}
        onChange={(next) => {
          setView(next);
          setOffset(0);
        }}
      />
      {canBuild && <ImportWorkflow />}
    </>
  );
  return (
    <Section title="Workflows" actions={controls}>
      <div className="card overflow-hidden">
        <Loaded query={list}>
          {({ workflows, total }) =>
            workflows.length > 0 ? (
              <>
                <Table label="Workflows" rows={workflows} rowKey={({ id }) => id} columns={COLUMNS} />
                <Pager
                  label={`${offset + 1}–${offset + workflows.length} of ${formatCount(total)}`}
                  onPrevious={offset > 0 && (() => setOffset(offset - PAGE))}
                  onNext={offset + PAGE < total && (() => setOffset(offset + PAGE))}
                />
              </>
            ) : search || view ? (
              <EmptyState
                icon={<SearchX />}
                title={search ? "No workflow matches" : `Nothing is ${view}`}
                className="py-8"
              />
            ) : (
              <EmptyState icon={<Workflow />} title="No workflows yet" className="py-8">
                {canBuild ? "Describe one above, or start from a template." : "They show here once someone builds one."}
              </EmptyState>
            )
          }
        </Loaded>
      </div>
    </Section>
  );
}
