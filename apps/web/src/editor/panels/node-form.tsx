import { type Diagnostic, diffWorkflows, type JsonSchema, labelled, TRIGGER_ID } from "@heddle/language";
import { type ReactNode, useMemo } from "react";
import { useOperation } from "@/api";
import { FormContext, type FormSettings } from "@/forms/form-context";
import { ProblemNote } from "@/forms/form-field";
import { ChangeList } from "../change-list";
import { dataScopeOf } from "../state/data-scope";
import { edit } from "../state/history";
import { isEditable, shownWorkflow, useEditor, useEditorState } from "../state/store";

type Props = {
  nodeId: string;
  root?: JsonSchema;
  connection?: string;
  /** Whether one of the fields shows this problem. The others are listed above the form. */
  hasFieldFor(input: string): boolean;
  /** It is about the event, so it can use the event's data although it is the trigger's. */
  seesEvent?: boolean;
  children: ReactNode;
};

const ANYTHING: JsonSchema = {};

/** Gives a node's fields their data, their problems and their fixes. */
export function NodeForm({ nodeId, root = ANYTHING, connection, hasFieldFor, seesEvent, children }: Props): ReactNode {
  const editor = useEditor();
  const workflowId = useEditorState((state) => state.id);
  const editable = useEditorState(isEditable);
  const isDraft = useEditorState((state) => shownWorkflow(state) === state.workflow);
  const diagnostics = useEditorState((state) => state.diagnostics);
  const pastEvent = useOperation("triggers.pastEvents", { workflowId, limit: 10 }, { staleTime: 30_000 }).data
    ?.events[0]?.event;
  const scope = useMemo(() => dataScopeOf(editor, nodeId, pastEvent), [editor, nodeId, pastEvent]);
  const data = useMemo(
    () =>
      nodeId === TRIGGER_ID && !seesEvent ? { sources: [], isEmpty: true as const, schemaOf: scope.schemaOf } : scope,
    [nodeId, seesEvent, scope],
  );
  const problems = isDraft
    ? diagnostics.filter((found) => found.nodeId === nodeId && (found.input === "oneAtATime") === !!seesEvent)
    : [];
  const isGeneral = ({ input, code }: Diagnostic): boolean =>
    code !== "missing-connection" && code !== "missing-trigger" && (!input || !hasFieldFor(input));

  const settings: FormSettings = {
    root,
    data,
    connection,
    problems,
    readOnly: !editable,
    onFix: editable ? ({ edits }) => edit(editor, edits) : undefined,
  };
  return (
    <FormContext value={settings}>
      {!isDraft && <ProposedChanges nodeId={nodeId} />}
      {problems.filter(isGeneral).map((problem, at) => (
        <div
          key={at}
          className={`rounded-lg px-3 py-2.5 ${problem.severity === "error" ? "bg-danger-soft" : "bg-warning-soft"}`}
        >
          <ProblemNote problem={problem} />
        </div>
      ))}
      <fieldset disabled={!editable} className="min-w-0 space-y-4">
        {children}
      </fieldset>
    </FormContext>
  );
}

function ProposedChanges({ nodeId }: { nodeId: string }): ReactNode {
  const draft = useEditorState((state) => state.workflow);
  const shown = useEditorState(shownWorkflow);
  const catalog = useEditorState((state) => state.catalog);
  const changes = diffWorkflows(labelled(draft, catalog), labelled(shown, catalog)).filter(
    (change) => change.nodeId === nodeId,
  );
  return changes.length > 0 && <ChangeList changes={changes} />;
}
