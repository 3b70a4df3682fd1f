import { freshName, namesIn } from "../../edits/declarations.ts";
import type { Context } from "../context.ts";

/** `const email = …` hides the app `email` in its whole block, as in TypeScript. Says whether it is hidden. */
export function checkNotHidden(context: Context, name: string, at?: object): boolean {
  const binding = context.scope.find(name);
  if (!binding) return false;
  const message = `"${name}" is the name of one of your values here, which hides Heddle's own ${name}. Rename that value.`;
  if (context.diagnostics.some((earlier) => earlier.message === message)) return true;
  const fresh = freshName(`${name} value`, namesIn(context.workflow));
  const fix = binding.node && {
    title: `Rename it to "${fresh}"`,
    edits: [{ op: "rename" as const, id: binding.nodeId, name: fresh }],
  };
  context.report({ code: "unknown-name", at, message, suggestions: [fresh], fix });
  return true;
}
