import { Activity, Archive, ArchiveRestore, Copy, FileCode, FileDown, Pause, Play, Trash } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api, refresh, useCan, useOperationMutation } from "@/api";
import { download } from "@/lib/download";
import { useConfirm } from "@/ui/confirm";
import { MenuItem, MenuSeparator, MoreMenu } from "@/ui/menu";
import type { ListedWorkflow } from "./health";

export function WorkflowMenu({ workflow }: { workflow: ListedWorkflow }): ReactNode {
  const { id, name, status, publishedVersion } = workflow;
  const router = useRouter();
  const confirm = useConfirm();
  const canBuild = useCan("workflows:write");
  const canPublish = useCan("workflows:publish");
  const listed = ["workflows.list"];
  const duplicate = useOperationMutation("workflows.duplicate", { refresh: listed, done: "The copy is a draft." });
  const pause = useOperationMutation("workflows.pause", { refresh: listed, done: "Paused. It starts no new runs." });
  const resume = useOperationMutation("workflows.resume", { refresh: listed, done: "It is running again." });
  const archive = useOperationMutation("workflows.archive", {
    refresh: listed,
    done: "Archived. Find it under Show: Archived.",
  });
  const unarchive = useOperationMutation("workflows.unarchive", { refresh: listed, done: "It is back in the list." });
  const save = useOperationMutation("workflows.export", {
    onSuccess: ({ fileName, content }) => download(fileName, content),
  });
  const remove = (): void =>
    confirm({
      title: `Delete “${name}”?`,
      description: "Its versions and all of its runs are deleted too. This cannot be undone.",
      action: "Delete",
      run: () => api("workflows.delete", { id }).then(() => refresh(...listed)),
    });
  return (
    <MoreMenu label={`More for ${name}`}>
      <MenuItem icon={<Activity />} onSelect={() => router.push(`/runs?workflow=${id}`)}>
        See its runs
      </MenuItem>
      {canBuild && (
        <MenuItem icon={<Copy />} onSelect={() => duplicate.mutate({ id })}>
          Duplicate
        </MenuItem>
      )}
      <MenuItem icon={<FileCode />} onSelect={() => save.mutate({ id, format: "code" })}>
        Export as code
      </MenuItem>
      <MenuItem icon={<FileDown />} onSelect={() => save.mutate({ id, format: "json" })}>
        Export as JSON
      </MenuItem>
      {canPublish && (
        <>
          <MenuSeparator />
          {status === "active" && publishedVersion && (
            <MenuItem icon={<Pause />} onSelect={() => pause.mutate({ id })}>
              Pause
            </MenuItem>
          )}
          {status === "paused" && publishedVersion && (
            <MenuItem icon={<Play />} onSelect={() => resume.mutate({ id })}>
              Resume
            </MenuItem>
          )}
          {status === "archived" ? (
            <>
              <MenuItem icon={<ArchiveRestore />} onSelect={() => unarchive.mutate({ id })}>
                Restore
              </MenuItem>
              <MenuItem icon={<Trash />} danger onSelect={remove}>
                Delete
              </MenuItem>
            </>
          ) : (
            <MenuItem icon={<Archive />} onSelect={() => archive.mutate({ id })}>
              Archive
            </MenuItem>
          )}
        </>
      )}
    </MoreMenu>
  );
}
