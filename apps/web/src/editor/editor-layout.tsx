import clsx from "clsx";
import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { LoadingRows } from "@/ui/states";
import { TabPanel, Tabs } from "@/ui/tabs";
import { Banners } from "./banners";
import { CanvasTab } from "./canvas-tab";
import { EditorBar } from "./editor-bar";
import type { Stored } from "./editor-page";
import { type Tab, useEditor, useEditorState } from "./state/store";

// The canvas is drawn first. All else is fetched when it is wanted, or once the page is idle.
const loadPanel = () => import("./panels/side-panel");
const loadOverlays = () => import("./dialogs/overlays");
const SidePanel = lazy(loadPanel);
const Overlays = lazy(loadOverlays);
const Chat = lazy(() => import("./chat"));
const OutlineTab = lazy(() => import("./outline-tab"));
const CodeTab = lazy(() => import("./code/code-tab"));

const PRELOAD_AFTER_MS = 400;

export function EditorLayout({ stored }: { stored: Stored }): ReactNode {
  const editor = useEditor();
  const tab = useEditorState((state) => state.tab);
  const chatOpen = useEditorState((state) => state.chatOpen);
  const hasPanel = useEditorState(
    (state) => state.panel !== undefined || (state.selection.length > 0 && state.tab !== "code"),
  );
  const hasOverlay = useEditorState((state) => !!(state.dialog ?? state.picking ?? state.menuAt ?? state.clash));
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => {
      void loadPanel();
      setSettled(true);
    }, PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);

  return (
    <Tabs value={tab} onValueChange={(next) => editor.setState({ tab: next as Tab })} className="flex h-full flex-col">
      <EditorBar stored={stored} />
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <div
          data-chat
          className={clsx(
            "min-h-0 shrink-0 max-md:order-last max-md:h-1/2 max-md:border-t md:w-80 md:border-r 2xl:w-96",
            !chatOpen && "hidden",
            hasPanel && "max-xl:hidden",
          )}
        >
          <Suspense fallback={<LoadingRows />}>{(chatOpen || settled) && <Chat />}</Suspense>
        </div>
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          <Banners stored={stored} />
          <TabPanel value="canvas" tabIndex={-1} className="relative min-h-0 flex-1">
            <CanvasTab />
          </TabPanel>
          <TabPanel value="outline" className="relative min-h-0 flex-1 overflow-y-auto">
            <Suspense fallback={<LoadingRows />}>
              <OutlineTab />
            </Suspense>
          </TabPanel>
          <TabPanel value="code" tabIndex={-1} className="min-h-0 flex-1">
            <Suspense fallback={<LoadingRows />}>
              <CodeTab />
            </Suspense>
          </TabPanel>
        </div>
        {hasPanel && (
          <aside
            aria-label="Details"
            data-panel
            tabIndex={-1}
            className="flex min-h-0 shrink-0 flex-col outline-none max-md:h-1/2 max-md:border-t md:w-90 md:border-l 2xl:w-100"
          >
            <Suspense fallback={<LoadingRows />}>
              <SidePanel stored={stored} />
            </Suspense>
          </aside>
        )}
      </div>
      <Suspense>{(hasOverlay || settled) && <Overlays stored={stored} />}</Suspense>
    </Tabs>
  );
}
