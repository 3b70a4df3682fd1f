import type { Context } from "../context.ts";

/** After the walk, each `named(…)` has reached an input with a lookup, or never will. */
export function checkUnresolvedNames(context: Context): void {
  // After another error, the name may well be on its way to the input that is at fault.
  const sure = context.counts.error === 0;
  for (const [named, { node, lookup }] of context.names) {
    if (named.id !== undefined || (lookup === undefined && !sure)) continue;
    context.node = node;
    const call = `named(${JSON.stringify(named.name)})`;
    if (lookup === undefined) {
      context.report({
        code: "unresolved",
        at: named,
        message: `${call} is not given to an input that can look names up, so it matches nothing. Write the value itself.`,
      });
    } else {
      context.report({
        code: "unresolved",
        severity: "warning",
        at: named,
        message: `${call} has not been looked up yet. Publishing does that, and stops if it matches nothing or several things.`,
      });
    }
  }
  context.node = undefined;
}
