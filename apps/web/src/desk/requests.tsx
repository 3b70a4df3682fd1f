import { LifeBuoy, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan, useOperation } from "@/api";
import { formatCount } from "@/lib/format";
import { useDebounced } from "@/lib/use-debounced";
import { useQueryState } from "@/lib/use-query-state";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { SearchInput } from "@/ui/input";
import { Select } from "@/ui/select";
import { EmptyState, Loaded } from "@/ui/states";
import { ROW_TARGET, Table } from "@/ui/table";
import { TimeAgo } from "@/ui/time";
import { OpenRequest, RequestDialog } from "./request-dialog";
import { type DeskRequest, type DeskSetup, namedOptions, STATUSES } from "./shapes";

function statusBadge({ status }: DeskRequest): ReactNode {
  const { tone, label } = STATUSES.find(({ value }) => value === status)!;
  return <Badge tone={tone}>{label}</Badge>;
}

export function Requests({ setup }: { setup: DeskSetup }): ReactNode {
  const [search, setSearch] = useState("");
  const [status, setStatus] = useState<DeskRequest["status"] | "">("");
  const [team, setTeam] = useState("");
  const [openId, setOpenId] = useQueryState("request");
  const [creating, setCreating] = useState(false);
  const canWrite = useCan("desk:write");
  const text = useDebounced(search.trim());
  const list = useOperation(
    "desk.listRequests",
    { text: text || undefined, status: status ? [status] : undefined, team: team || undefined },
    { keepPrevious: true, live: ["desk"] },
  );
  const title = ({ id, number, title: words }: DeskRequest): ReactNode => (
    <button
      type="button"
      title={words}
      onClick={() => setOpenId(id)}
      className={`block w-full truncate text-left font-medium ${ROW_TARGET}`}
    >
      <span className="mr-2 font-normal text-faint">#{number}</span>
      {words}
    </button>
  );
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap gap-2">
        <SearchInput
          label="Search requests"
          className="flex-1 basis-48"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <Select
          aria-label="Status"
          className="w-32"
          value={status}
          onChange={setStatus}
          options={[{ value: "", label: "Any status" }, ...STATUSES]}
        />
        <Select
          aria-label="Team"
          className="w-44"
          value={team}
          onChange={setTeam}
          options={namedOptions("Any team", setup.teams)}
        />
        {canWrite && (
          <Button variant="primary" icon={<Plus />} onClick={() => setCreating(true)}>
            New request
          </Button>
        )}
      </div>
      <div className="card overflow-hidden">
        <Loaded query={list}>
          {({ requests, total }) =>
            requests.length === 0 ? (
              <EmptyState icon={<LifeBuoy />} title={text || status || team ? "No request matches" : "No requests yet"}>
                Requests come from forms, from workflows, or from you.
              </EmptyState>
            ) : (
              <>
                <Table
                  label="Requests"
                  rows={requests}
                  rowKey={({ id }) => id}
                  columns={[
                    { title: "Request", cell: title },
                    { title: "Status", className: "w-24", cell: statusBadge },
                    { title: "Team", className: "w-44 text-muted max-xl:hidden", cell: (row) => row.team?.name },
                    {
                      title: "Priority",
                      className: "w-24 text-muted max-md:hidden",
                      cell: (row) => row.priority?.name,
                    },
                    {
                      title: "Created",
                      className: "w-32 text-muted max-sm:hidden",
                      cell: (row) => <TimeAgo time={row.createdAt} />,
                    },
                  ]}
                />
                {total > requests.length && (
                  <p className="border-t px-4 py-2.5 text-muted">
                    Showing {requests.length} of {formatCount(total)}. Search or filter to find the others.
                  </p>
                )}
              </>
            )
          }
        </Loaded>
      </div>
      {creating && <RequestDialog setup={setup} onClose={() => setCreating(false)} />}
      {openId && <OpenRequest id={openId} setup={setup} onClose={() => setOpenId("")} />}
    </div>
  );
}
