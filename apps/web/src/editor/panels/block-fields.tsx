import { freshName, type IfNode, type Node, type ParallelNode, walkNodes } from "@heddle/language";
import type { ValueNode } from "@heddle/language";
import { positionsOf } from "@heddle/language/edits/positions";
import { nameInWords } from "@heddle/language/views/words";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { ConditionBuilder } from "@/forms/condition-builder";
import { BLANK } from "@/forms/expressions";
import { ValueField } from "@/forms/value-field";
import { Button, IconButton } from "@/ui/button";
import { Field } from "@/ui/field";
import { Select } from "@/ui/select";
import { Checkbox } from "@/ui/toggles";
import { useEditorState } from "../state/store";
import { CountField, LoopFields } from "./loop-fields";
import { NameField } from "./name-field";
import type { ChangeNode } from "./node-panel";

type Props<Kind extends Node> = { node: Kind; onChange: ChangeNode };

const Note = ({ children }: { children: ReactNode }): ReactNode => <p className="text-muted">{children}</p>;

export function BlockFields({ node, onChange }: Props<Exclude<Node, { kind: "step" }>>): ReactNode {
  switch (node.kind) {
    case "if":
      return <BranchFields node={node} onChange={onChange} />;
    case "for":
    case "each":
      return <LoopFields node={node} onChange={onChange} />;
    case "while":
      return (
        <>
          <ConditionBuilder
            label="Repeat while"
            path="condition"
            value={node.condition}
            onChange={(condition) => onChange({ ...node, condition })}
          />
          <CountField
            label="Fail after this many rounds"
            placeholder="1000"
            value={node.limit}
            onChange={(limit) => onChange({ ...node, limit })}
          />
        </>
      );
    case "parallel":
      return <LaneFields node={node} onChange={onChange} />;
    case "try":
      return (
        <Note>
          If a step under “Try” fails, the run goes down the other path instead of failing. Steps there can use the
          error’s message.
        </Note>
      );
    case "value":
      return <ValueFields node={node} onChange={onChange} />;
    case "assign":
      return <AssignFields node={node} onChange={onChange} />;
    case "return":
      return (
        <>
          <Note>
            Ends the run here. Inside a parallel lane, or a loop over several at once, it ends only that lane or round.
          </Note>
          <ValueField
            label="Result"
            path="value"
            schema={{}}
            value={node.value}
            onChange={(value) => onChange({ ...node, value })}
          />
        </>
      );
    case "throw":
      return (
        <ValueField
          required
          label="Message"
          path="message"
          schema={{ type: "string", description: "The run fails with these words." }}
          value={node.message}
          onChange={(message = BLANK) => onChange({ ...node, message })}
        />
      );
    case "break":
      return <Note>Stops the loop, and goes on with the step after it.</Note>;
    case "continue":
      return <Note>Leaves out the rest of this round, and starts the next.</Note>;
  }
}

function RemovePath({ label, body, onClick }: { label: string; body: Node[]; onClick(): void }): ReactNode {
  return (
    <IconButton
      size="sm"
      label={`Remove ${label}${body.length > 0 ? " and its steps" : ""}`}
      onClick={onClick}
      className="-my-1"
    >
      <X className="size-3.5" />
    </IconButton>
  );
}

function BranchFields({ node, onChange }: Props<IfNode>): ReactNode {
  const { branches } = node;
  return (
    <>
      {branches.map((branch, at) => (
        <ConditionBuilder
          key={at}
          label={at === 0 ? "If" : "Otherwise, if"}
          path={`condition.${at}`}
          value={branch.condition}
          onChange={(condition) => onChange({ ...node, branches: branches.with(at, { ...branch, condition }) })}
          aside={
            branches.length > 1 && (
              <RemovePath
                label="this path"
                body={branch.body}
                onClick={() => onChange({ ...node, branches: branches.toSpliced(at, 1) })}
              />
            )
          }
        />
      ))}
      <button
        type="button"
        className="link block"
        onClick={() => onChange({ ...node, branches: [...branches, { condition: BLANK, body: [] }] })}
      >
        Add an “otherwise, if” path
      </button>
    </>
  );
}

function LaneFields({ node, onChange }: Props<ParallelNode>): ReactNode {
  const { lanes } = node;
  const name = freshName("lane", new Set(["lane", ...lanes.map((lane) => lane.name)]));
  return (
    <>
      <Note>The lanes run side by side. The next step waits for all of them.</Note>
      {lanes.map((lane, at) => (
        <NameField
          key={at}
          label={`Lane ${at + 1}`}
          id={node.id}
          part={at}
          name={lane.name}
          aside={
            lanes.length > 1 && (
              <RemovePath
                label={nameInWords(lane.name)}
                body={lane.body}
                onClick={() => onChange({ ...node, lanes: lanes.toSpliced(at, 1) })}
              />
            )
          }
        />
      ))}
      <Button
        size="sm"
        icon={<Plus className="size-3.5" />}
        onClick={() => onChange({ ...node, lanes: [...lanes, { name, body: [] }] })}
      >
        Add a lane
      </Button>
    </>
  );
}

function ValueFields({ node, onChange }: Props<ValueNode>): ReactNode {
  return (
    <>
      <NameField label="Name" id={node.id} name={node.name} />
      <ValueField
        required
        label="Value"
        path="value"
        schema={node.type ?? {}}
        value={node.value}
        onChange={(value = BLANK) => onChange({ ...node, value })}
      />
      <Checkbox
        label="Later steps can change it"
        hint="This makes it a variable."
        checked={node.variable === true}
        onChange={(on) => onChange({ ...node, variable: on || undefined })}
      />
    </>
  );
}

function AssignFields({ node, onChange }: Props<Extract<Node, { kind: "assign" }>>): ReactNode {
  const workflow = useEditorState((state) => state.workflow);
  const order = [...positionsOf(workflow).keys()];
  const variables = [...walkNodes(workflow.steps)]
    .slice(0, order.indexOf(node.id))
    .filter((other): other is ValueNode => other.kind === "value" && other.variable === true);
  const names = [...new Set(variables.map(({ name }) => name))];
  return (
    <>
      <Field
        label="Variable"
        hint={names.length === 0 && "There is none yet. Add a value before this step, and let later steps change it."}
      >
        <Select
          value={node.name}
          options={names.map((name) => ({ value: name, label: nameInWords(name) }))}
          onChange={(name) => onChange({ ...node, name })}
        />
      </Field>
      <ValueField
        required
        label="New value"
        path="value"
        schema={variables.findLast(({ name }) => name === node.name)?.type ?? {}}
        value={node.value}
        onChange={(value = BLANK) => onChange({ ...node, value })}
      />
    </>
  );
}
