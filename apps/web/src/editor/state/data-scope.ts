import { sampleFor } from "@heddle/engine/rehearsal/sample";
import {
  findStep,
  freshName,
  labelledNode,
  mapNodes,
  schemaOfExpression,
  scopeAt,
  TRIGGER_ID,
  walkExpression,
} from "@heddle/language";
import type { Catalog, Edit, Expression, Json, Node, Workflow } from "@heddle/language";
import { declaredName } from "@heddle/language/edits/declarations";
import { capitalize, nameInWords } from "@heddle/language/views/words";
import { lookOf, lookOfTrigger } from "@/canvas/node-look";
import type { DataScope, DataSource } from "@/forms/form-context";
import { takenNames } from "./new-nodes";
import type { Editor, EditorState } from "./store";

/** `offered` gives the node for each name that is only on offer so far. */
type Named = { workflow: Workflow; offered: Map<string, string> };

const named = new WeakMap<Workflow, Named>();

const VERB = /^(get|find|list|search|create|update|upsert|read|send|post|write|generate|run|call)(?=[A-Z])/;

/** A result needs a name before it can be used. Each is offered under one, and gets it when it is first picked. */
function withResultNames(workflow: Workflow, catalog: Catalog): Named {
  const known = named.get(workflow);
  if (known) return known;
  const taken = takenNames(workflow, catalog);
  const offered = new Map<string, string>();
  const counts = new Map<string, number>();
  function offer(node: Node): Node {
    if ((node.kind !== "step" && node.kind !== "each" && node.kind !== "parallel") || node.name) return node;
    if (node.kind === "step" && findStep(catalog, node.step)?.output.type === "null") return node;
    const [app, action = ""] = node.kind === "step" ? node.step.split(".") : ["", "results"];
    const stem = freshName(VERB.test(action) ? `${app} ${action.replace(VERB, "")}` : `${app} ${action}`, new Set());
    let name;
    do {
      counts.set(stem, (counts.get(stem) ?? 0) + 1);
      name = counts.get(stem) === 1 ? stem : `${stem}${counts.get(stem)}`;
    } while (taken.has(name));
    offered.set(name, node.id);
    return { ...node, name };
  }
  const result = { workflow: { ...workflow, steps: mapNodes(workflow.steps, offer) }, offered };
  named.set(workflow, result);
  return result;
}

/** The renames that these expressions need, if they use results that have no name yet. */
export function namingEdits({ workflow, catalog }: EditorState, expressions: Expression[]): Edit[] {
  const used = new Set(
    expressions.flatMap((root) => [...walkExpression(root)].flatMap((part) => (part.kind === "name" ? part.name : []))),
  );
  if (used.size === 0) return [];
  const { offered } = withResultNames(workflow, catalog);
  return [...used].flatMap((name): Edit[] =>
    offered.has(name) ? [{ op: "rename", id: offered.get(name)!, name }] : [],
  );
}

/** What a node's fields can use. Nothing is worked out until a field asks. */
export function dataScopeOf(editor: Editor, nodeId: string, pastEvent: Json | undefined): DataScope {
  let known: { workflow: Workflow; sources: DataSource[] } | undefined;
  function place(): [Workflow, Catalog, string] {
    const { workflow, catalog } = editor.getState();
    return [withResultNames(workflow, catalog).workflow, catalog, nodeId];
  }
  return {
    schemaOf: (expression) => schemaOfExpression(...place(), expression),
    get sources() {
      const [workflow, catalog] = place();
      if (known?.workflow === workflow) return known.sources;
      const { trial } = editor.getState();
      const sources = scopeAt(...place()).map(({ name, schema, nodeId: id }): DataSource => {
        const node = labelledNode(workflow, catalog, id);
        if (!node || id === TRIGGER_ID) {
          const look = lookOfTrigger(workflow.trigger, catalog);
          return { name, schema, look, label: look.text, sample: trial?.trigger ?? pastEvent ?? sampleFor(schema) };
        }
        const look = lookOf(node, catalog);
        const isResult = declaredName(node) === name && node.kind === "step";
        const sample = isResult ? trial?.result.entries.findLast((entry) => entry.nodeId === id)?.output : undefined;
        return {
          name,
          schema,
          look,
          sample: sample ?? sampleFor(schema),
          label: isResult ? look.text : capitalize(nameInWords(name)),
        };
      });
      known = { workflow, sources };
      return sources;
    },
  };
}
