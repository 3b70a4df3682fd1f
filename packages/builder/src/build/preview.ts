import { parseWorkflow, type Workflow } from "@heddle/language";

const CLOSERS: Record<string, string> = { "{": "}", "(": ")", "[": "]" };
const TEXT_AND_COMMENTS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|\/\/.*/g;

/** The tree of a plan that is still being written, up to its last whole line. Null where that does not parse. */
export function previewOf(partialSource: string, previous: Workflow): Workflow | null {
  const lines = partialSource.slice(0, partialSource.lastIndexOf("\n") + 1);
  const open: string[] = [];
  for (const [bracket] of lines.replace(TEXT_AND_COMMENTS, "").matchAll(/[{}()[\]]/g)) {
    if (bracket in CLOSERS) open.push(CLOSERS[bracket]!);
    else open.pop();
  }
  return parseWorkflow(lines + open.reverse().join(""), { previous }).workflow;
}
