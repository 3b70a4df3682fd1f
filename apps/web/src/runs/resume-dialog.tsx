import { type ReactNode, useState } from "react";
import { useOperationMutation } from "@/api";
import { plural } from "@/lib/format";
import { FormDialog } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { toast } from "@/ui/toast";
import { Checkbox } from "@/ui/toggles";

type Props = {
  ids: string[];
  /** For one run: its own version, and its workflow's published one. */
  versions?: { own: number; latest: number };
  onResumed?(ids: string[]): void;
  onClose(): void;
};

export function ResumeDialog({ ids, versions, onResumed, onClose }: Props): ReactNode {
  const [onLatestVersion, setOnLatestVersion] = useState(true);
  const resume = useOperationMutation("runs.resumeMany", {
    refresh: ["runs"],
    inlineError: true,
    onSuccess({ resumed, refused }) {
      onResumed?.(resumed);
      if (resumed.length > 0 && !versions) toast.success(`${plural(resumed.length, "run")} resumed.`);
      if (refused.length === 0) onClose();
    },
  });
  const refused = resume.data?.refused ?? [];
  const left = refused.length > 0 ? refused.map(({ id }) => id) : ids;
  return (
    <FormDialog
      title={left.length === 1 ? "Resume this run?" : `Resume ${plural(left.length, "run")}?`}
      description="A resumed run goes on from the step where it stopped. Nothing that was already sent or changed is done again."
      action="Resume"
      busy={resume.isPending}
      error={resume.error}
      onClose={onClose}
      onSubmit={() => resume.mutate({ ids: left, onLatestVersion })}
    >
      <div className="space-y-3">
        {versions && versions.own === versions.latest ? (
          <p>No newer version is published, so the step is tried again as it is.</p>
        ) : (
          <Checkbox
            label={
              versions ? `Use version ${versions.latest}, the published one` : "Use each workflow's published version"
            }
            hint={`Otherwise it stays on ${versions ? `version ${versions.own}` : "the version that it began with"}, without your changes.`}
            checked={onLatestVersion}
            onChange={setOnLatestVersion}
          />
        )}
        {[...Map.groupBy(refused, ({ reason }) => reason)].map(([reason, runs]) => (
          <Notice key={reason} tone="danger" title={`${plural(runs.length, "run")} could not be resumed`}>
            {reason}
          </Notice>
        ))}
      </div>
    </FormDialog>
  );
}
