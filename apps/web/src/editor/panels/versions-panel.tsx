import { diffWorkflows, type Workflow } from "@heddle/language";
import { History } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useOperation } from "@/api";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { ErrorNotice } from "@/ui/notice";
import { Select } from "@/ui/select";
import { EmptyState, Loaded, LoadingRows } from "@/ui/states";
import { TimeAgo } from "@/ui/time";
import { toast } from "@/ui/toast";
import { Comparison } from "../dialogs/comparison";
import type { Stored } from "../editor-page";
import { commit } from "../state/history";
import { isEditable, useEditor, useEditorState } from "../state/store";
import { PanelFrame } from "./frame";

export function VersionsPanel({ stored: { id, publishedVersion } }: { stored: Stored }): ReactNode {
  const query = useOperation("workflows.versions", { id }, { live: [`workflow:${id}`] });
  const [opened, setOpened] = useState<number>();
  return (
    <PanelFrame title="Versions">
      <Loaded query={query}>
        {({ versions }) =>
          versions.length === 0 ? (
            <EmptyState icon={<History />} title="Nothing is published yet">
              Each time you publish, a version is kept here to compare and restore.
            </EmptyState>
          ) : (
            <ul className="-m-2">
              {versions.map(({ version, note, publishedBy, createdAt }) => (
                <li key={version}>
                  <button
                    type="button"
                    onClick={() => setOpened(version)}
                    className="block w-full rounded-md p-2 text-left wrap-anywhere hover:bg-hover"
                  >
                    <span className="flex items-center gap-2 font-medium">
                      Version {version}
                      {version === publishedVersion && <Badge tone="success">Live</Badge>}
                    </span>
                    {note && <span className="line-clamp-3">{note}</span>}
                    <span className="block text-xs text-muted">
                      {publishedBy}, <TimeAgo time={createdAt} />
                    </span>
                  </button>
                </li>
              ))}
              {opened && (
                <CompareDialog
                  version={opened}
                  all={versions.map(({ version }) => version)}
                  onClose={() => setOpened(undefined)}
                />
              )}
            </ul>
          )
        }
      </Loaded>
    </PanelFrame>
  );
}

function CompareDialog({ version, all, onClose }: { version: number; all: number[]; onClose(): void }): ReactNode {
  const editor = useEditor();
  const id = useEditorState((state) => state.id);
  const draft = useEditorState((state) => state.workflow);
  const editable = useEditorState(isEditable);
  const [other, setOther] = useState("draft");
  const chosen = useOperation("workflows.get", { id, version }, { staleTime: Infinity });
  const second = useOperation(
    "workflows.get",
    { id, version: Number(other) },
    { staleTime: Infinity, enabled: other !== "draft" },
  );
  const tree = chosen.data?.workflow;
  const otherTree = other === "draft" ? draft : second.data?.workflow;
  const isOlder = other === "draft" || Number(other) > version;
  const [before, after] = isOlder ? [tree, otherTree] : [otherTree, tree];
  const isDraft = useMemo(() => tree && diffWorkflows(tree, draft).length === 0, [tree, draft]);
  const others = [
    { value: "draft", label: "The draft" },
    ...all.filter((one) => one !== version).map((one) => ({ value: String(one), label: `Version ${one}` })),
  ];

  function restore(workflow: Workflow): void {
    commit(editor, workflow);
    toast.success(`Version ${version} is now the draft. Publish it to make it run.`);
    onClose();
  }

  const footer = (
    <>
      <label className="mr-auto flex items-center gap-2 text-muted">
        Compare with
        <Select value={other} options={others} onChange={setOther} className="w-36" />
      </label>
      <Button onClick={onClose}>Close</Button>
      {editable && (
        <Button variant="primary" disabled={!tree || isDraft} onClick={() => restore(tree!)}>
          Restore version {version}
        </Button>
      )}
    </>
  );
  const names = [`version ${version}`, other === "draft" ? "the draft" : `version ${other}`];
  return (
    <Dialog
      size="xl"
      title={`From ${(isOlder ? names : names.toReversed()).join(" to ")}`}
      onClose={onClose}
      footer={footer}
    >
      <ErrorNotice error={chosen.error ?? second.error} />
      {before && after ? <Comparison before={before} after={after} /> : <LoadingRows />}
    </Dialog>
  );
}
