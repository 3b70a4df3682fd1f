import {
  CloudAlert,
  FlaskConical,
  History,
  Keyboard,
  ListChecks,
  PanelLeft,
  Pause,
  Play,
  Settings2,
  Upload,
} from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { useCan, useOperationMutation } from "@/api";
import { PageBar } from "@/shell/page";
import { Badge } from "@/ui/badge";
import { Button, IconButton } from "@/ui/button";
import { MenuItem, MenuSeparator, MoreMenu } from "@/ui/menu";
import { TabList } from "@/ui/tabs";
import { toggleChat } from "./commands";
import type { Stored } from "./editor-page";
import { edit } from "./state/history";
import { openPanel } from "./state/selection";
import { isEditable, useEditor, useEditorState } from "./state/store";

const TABS = [
  { value: "canvas", label: "Canvas" },
  { value: "outline", label: "Outline" },
  { value: "code", label: "Code" },
];

export function EditorBar({ stored }: { stored: Stored }): ReactNode {
  const editor = useEditor();
  const router = useRouter();
  const { id, status, publishedVersion } = stored;
  const editable = useEditorState(isEditable);
  const chatOpen = useEditorState((state) => state.chatOpen);
  const isUnsaved = useEditorState(
    ({ workflow, saved }) => workflow !== saved.workflow || saved.revision > stored.revision,
  );
  const canPublish = useCan("workflows:publish") && status !== "archived";
  const canRun = useCan("runs:write") && publishedVersion !== null && status !== "archived";
  const hasNews = stored.unpublished || isUnsaved;
  const pause = useOperationMutation("workflows.pause", {
    refresh: ["workflows"],
    done: "Paused. It starts no new runs.",
  });
  const resume = useOperationMutation("workflows.resume", { refresh: ["workflows"], done: "It is live again." });

  return (
    <PageBar>
      <div className="flex min-w-0 flex-1 basis-56 items-center gap-1.5">
        <IconButton
          size="sm"
          label="Show or hide the chat"
          shortcut="C"
          aria-expanded={chatOpen}
          onClick={() => toggleChat(editor)}
          className="-ml-1.5"
        >
          <PanelLeft />
        </IconButton>
        <Name />
        {status === "archived" ? (
          <Badge>Archived</Badge>
        ) : publishedVersion === null ? (
          <Badge>Draft</Badge>
        ) : (
          <Badge tone={status === "paused" ? "warning" : "success"}>
            {status === "paused" ? "Paused" : "Live"} · v{publishedVersion}
          </Badge>
        )}
        <SaveState />
      </div>
      <TabList label="View" tabs={TABS} />
      <div className="flex flex-1 items-center justify-end gap-1.5 xl:basis-56">
        <Button icon={<FlaskConical />} onClick={() => openPanel(editor, "test")}>
          Test
        </Button>
        {canRun && (
          <Button icon={<Play />} onClick={() => editor.setState({ dialog: "run" })}>
            Run now
          </Button>
        )}
        {canPublish && (
          <Button
            variant={hasNews ? "primary" : "secondary"}
            disabled={!editable || !hasNews}
            onClick={() => editor.setState({ dialog: "publish" })}
          >
            {hasNews ? "Publish" : "Published"}
          </Button>
        )}
        <MoreMenu label="More about this workflow">
          <MenuItem icon={<ListChecks />} onSelect={() => router.push(`/runs?workflow=${id}`)}>
            Runs
          </MenuItem>
          <MenuItem icon={<History />} shortcut="V" onSelect={() => openPanel(editor, "versions")}>
            Versions
          </MenuItem>
          <MenuItem icon={<Settings2 />} onSelect={() => openPanel(editor, "settings")}>
            Workflow settings
          </MenuItem>
          {canPublish && editable && !hasNews && (
            <MenuItem icon={<Upload />} onSelect={() => editor.setState({ dialog: "publish" })}>
              Publish again
            </MenuItem>
          )}
          {canPublish && publishedVersion !== null && (
            <MenuItem
              icon={status === "paused" ? <Play /> : <Pause />}
              onSelect={() => (status === "paused" ? resume : pause).mutate({ id })}
            >
              {status === "paused" ? "Resume" : "Pause"}
            </MenuItem>
          )}
          <MenuSeparator />
          <MenuItem icon={<Keyboard />} shortcut="?" onSelect={() => editor.setState({ dialog: "shortcuts" })}>
            Keyboard shortcuts
          </MenuItem>
        </MoreMenu>
      </div>
    </PageBar>
  );
}

function Name(): ReactNode {
  const editor = useEditor();
  const name = useEditorState(({ workflow }) => workflow.name);
  const editable = useEditorState(isEditable);
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    const before = document.title;
    document.title = `${name} · Heddle`;
    return () => void (document.title = before);
  }, [name]);

  function finish(): void {
    if (typed?.trim() && typed.trim() !== name) edit(editor, [{ op: "update", workflow: { name: typed.trim() } }]);
    setTyped(undefined);
  }
  return (
    <>
      <h1 className="sr-only">{name}</h1>
      <input
        aria-label="Workflow name"
        title={name}
        data-own-undo
        readOnly={!editable}
        maxLength={200}
        value={typed ?? name}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={finish}
        onKeyDown={({ key }) => (key === "Enter" ? finish() : key === "Escape" && setTyped(undefined))}
        className="field-sizing-content h-7 min-w-12 truncate rounded-md px-1.5 font-semibold -outline-offset-1 hover:bg-hover focus:bg-transparent"
      />
    </>
  );
}

function SaveState(): ReactNode {
  const canEdit = useEditorState((state) => state.canEdit);
  const failed = useEditorState(({ saveError, clash }) => saveError !== undefined || clash !== undefined);
  const isSaved = useEditorState(({ workflow, saved }) => workflow === saved.workflow);
  return (
    <span
      data-save-state
      className={`flex w-20 shrink-0 items-center gap-1 pl-1 text-xs ${failed ? "text-danger" : "text-faint"}`}
    >
      {failed && <CloudAlert className="size-3.5" />}
      {!canEdit ? "View only" : failed ? "Not saved" : isSaved ? "Saved" : "Saving…"}
    </span>
  );
}
