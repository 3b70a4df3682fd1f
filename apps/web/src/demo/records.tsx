import { Database } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/api";
import { formatCount, humanize } from "@/lib/format";
import { Select } from "@/ui/select";
import { EmptyState, Loaded } from "@/ui/states";
import { Table } from "@/ui/table";

export function Records({ systems }: { systems: { name: string; title: string }[] }): ReactNode {
  const [system, setSystem] = useState("salesforce");
  const records = useOperation("demo.records", { system }, { live: ["demo"] });
  return (
    <div className="space-y-4">
      <Select
        aria-label="System"
        className="w-56"
        value={system}
        onChange={setSystem}
        options={systems.map(({ name, title }) => ({ value: name, label: title }))}
      />
      <Loaded query={records}>
        {({ tables }) =>
          tables.length === 0 ? (
            <EmptyState icon={<Database />} title="This system keeps no records" className="card">
              What it receives shows under All activity.
            </EmptyState>
          ) : (
            tables.map(({ title, columns, rows }) => (
              <div key={title} className="space-y-2">
                <h3 className="font-medium">
                  {title} <span className="font-normal text-faint">{formatCount(rows.length)}</span>
                </h3>
                <div tabIndex={0} className="card max-h-96 overflow-auto">
                  <Table
                    label={title}
                    rows={rows}
                    rowKey={(_, index) => index}
                    columns={columns.map((column, index) => ({
                      title: humanize(column),
                      className: index === 0 ? "w-64" : "w-44",
                      cell: (row: string[]) => <span title={row[index]}>{row[index]}</span>,
                    }))}
                  />
                </div>
              </div>
            ))
          )
        }
      </Loaded>
    </div>
  );
}
