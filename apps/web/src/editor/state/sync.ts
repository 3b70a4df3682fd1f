import { mergeWorkflows, type Workflow } from "@heddle/language";
import { api, ApiError } from "@/api";
import { remember, show } from "./history";
import type { Editor, Saved } from "./store";

const SAVE_DELAY_MS = 500;
const RETRY_MS = 3000;

export type Sync = {
  /** Saves by itself until the function that it gives is called. */
  start(): () => void;
  /** Saves now. Fails if the draft could not be saved. */
  flush(): Promise<void>;
  /** Takes in a draft that was read from the server. */
  receive(theirs: Saved): void;
  /** Takes in a change that this person made on the server, such as approving a proposal, so that one undo reverts it. */
  receiveOwn(): Promise<void>;
  settle(winner: "mine" | "theirs"): void;
};

/** Keeps the editor and the server's draft in step. Calls go one at a time, so each starts from a known revision. */
function createSync(editor: Editor): Sync {
  const { getState, setState } = editor;
  let queue: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastReceived: [before: Workflow, after: Workflow] | undefined;

  function inTurn(task: () => Promise<void> | void): Promise<void> {
    const done = queue.then(task);
    queue = done.catch(() => {});
    return done;
  }

  function saveIn(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => void inTurn(save), ms);
  }

  function adopt(base: Workflow, theirs: Saved): void {
    const mine = getState().workflow;
    const { workflow, conflicts } = mergeWorkflows(base, mine, theirs.workflow);
    if (conflicts.length > 0) return setState({ clash: { base, theirs, conflicts } });
    // With nothing of our own to send, the tree on the screen is the saved one.
    setState({ saved: mine === base ? { ...theirs, workflow } : theirs, clash: undefined });
    if (workflow === mine) return;
    lastReceived = [mine, workflow];
    show(editor, workflow);
  }

  function take(theirs: Saved): void {
    const { saved, clash } = getState();
    if (theirs.revision > (clash?.theirs ?? saved).revision) adopt(clash?.base ?? saved.workflow, theirs);
  }

  async function save(): Promise<void> {
    const { id, workflow, saved, clash } = getState();
    if (clash) return;
    if (workflow === saved.workflow) return setState({ saveError: undefined });
    try {
      const { revision, merged } = await api("workflows.save", { id, revision: saved.revision, workflow });
      adopt(workflow, { workflow: merged ?? workflow, revision });
      setState({ saveError: undefined });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const theirs = error.details as Partial<Saved> | undefined;
      if (error.code === "conflict" && theirs?.workflow && theirs.revision! > saved.revision) {
        take({ workflow: theirs.workflow, revision: theirs.revision! });
        return save();
      }
      setState({ saveError: error.message });
      if (error.status === 0 || error.status === 429 || error.status >= 500) saveIn(RETRY_MS);
    }
  }

  return {
    start() {
      const stop = editor.subscribe((state, before) => {
        if (state.workflow !== before.workflow) saveIn(SAVE_DELAY_MS);
        if (state.preview && !before.preview) lastReceived = undefined;
      });
      const listening = new AbortController();
      addEventListener("visibilitychange", () => saveIn(0), listening);
      addEventListener(
        "beforeunload",
        (event) => {
          const { workflow, saved, unreadCode } = getState();
          if (workflow === saved.workflow && !unreadCode) return;
          void inTurn(save);
          event.preventDefault();
        },
        listening,
      );
      return () => {
        stop();
        listening.abort();
        saveIn(0);
      };
    },
    async flush() {
      await inTurn(save);
      const { saveError, clash } = getState();
      if (clash) throw new Error("Someone else changed this workflow. Choose whose changes to keep first.");
      if (saveError) throw new Error(`The draft is not saved. ${saveError}`);
    },
    receive: (theirs) => void inTurn(() => take(theirs)),
    receiveOwn: () =>
      inTurn(async () => {
        const { workflow, revision } = await api("workflows.get", { id: getState().id });
        take({ workflow, revision });
        // A live event may have brought the change before this call did.
        if (lastReceived) remember(editor, ...lastReceived);
        lastReceived = undefined;
      }),
    settle(winner) {
      const { clash, workflow: mine } = getState();
      if (!clash) return;
      const sides = [mine, clash.theirs.workflow] as const;
      const { workflow } =
        winner === "mine" ? mergeWorkflows(clash.base, ...sides) : mergeWorkflows(clash.base, sides[1], sides[0]);
      setState({ saved: clash.theirs, clash: undefined });
      remember(editor, mine, workflow);
      show(editor, workflow);
      saveIn(0);
    },
  };
}

const syncs = new WeakMap<Editor, Sync>();

export function syncOf(editor: Editor): Sync {
  if (!syncs.has(editor)) syncs.set(editor, createSync(editor));
  return syncs.get(editor)!;
}
