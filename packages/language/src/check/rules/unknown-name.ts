import { indexCatalog } from "../../catalog/find.ts";
import { declaredName, parametersOf } from "../../edits/declarations.ts";
import { foreignGlobalAdvice } from "../../library/foreign.ts";
import { LIBRARY_NAMES } from "../../library/functions.ts";
import type { Expression } from "../../tree/expression.ts";
import { walkNodes } from "../../tree/nodes.ts";
import type { Workflow } from "../../tree/workflow.ts";
import type { Context, Finding } from "../context.ts";
import type { Binding } from "../flow/scope.ts";
import { advise, nearMatches } from "../suggest.ts";

const declared = new WeakMap<Workflow, Set<string | undefined>>();

function declaredIn(workflow: Workflow): Set<string | undefined> {
  let names = declared.get(workflow);
  if (!names) {
    const nodes = [...walkNodes([...workflow.steps, ...workflow.loose])];
    declared.set(
      workflow,
      (names = new Set(nodes.flatMap((node) => [declaredName(node), ...parametersOf(node, "handler")]))),
    );
  }
  return names;
}

/** The name's binding, if it can be used here. Otherwise says why not. */
export function resolveName(context: Context, name: string, at?: Expression): Binding | undefined {
  const binding = context.scope.find(name);
  if (binding && !binding.pending) return binding;
  if (context.isFull()) context.report({ code: "unknown-name", message: "" });
  else context.reportOnce(`name ${name}`, { at, ...explain(context, name, binding, at) });
  return undefined;
}

function explain(context: Context, name: string, binding: Binding | undefined, at: Expression | undefined): Finding {
  const { workflow, scope, node, catalog } = context;
  const code = "unknown-name";
  if (binding && binding.node === node)
    return { code, message: `"${name}" is used to make itself. Use an earlier value here.` };
  if (binding)
    return {
      code,
      message: `"${name}" does not exist yet at this point. Move what uses it below where it is defined.`,
    };

  if (scope.own.size === 0 && !scope.parent) {
    return {
      code,
      message: `"${name}" cannot be used in the trigger, which is set up before any run. Write the value out.`,
    };
  }
  if (declaredIn(workflow).has(name)) {
    const advice =
      "Move this into that block, or declare it before the block with let and assign it there; from each or parallel, return it.";
    return { code, message: `"${name}" is defined in another branch or block, so it does not exist here. ${advice}` };
  }
  const foreign = foreignGlobalAdvice(name);
  if (foreign) return { code: "unsupported-syntax", message: foreign };
  if (LIBRARY_NAMES.has(name))
    return { code: "unsupported-syntax", message: `${name} is not a value. Call it, or one of its functions.` };
  const visible = scope.visible().map((other) => other.name);
  const matches = nearMatches(name, visible);
  const { certain, suggestions } = matches;
  const isApp = indexCatalog(catalog).apps.has(name) && suggestions.length === 0;
  return {
    code,
    message: `Nothing here is called "${name}". ${isApp ? `To use that app, write const result = await ${name}.step({ … }).` : advise(matches, visible.toReversed(), "You can use")}`,
    suggestions,
    certain,
    adopt: at && ((meant) => ({ replace: at, with: { kind: "name", name: meant } })),
  };
}
