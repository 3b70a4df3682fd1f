import {
  alternativesOf,
  type Catalog,
  type Expression,
  findStep,
  schemaOfExpression,
  type StepNode,
  walkNodes,
  type Workflow,
} from "@heddle/language";

type Known = { catalog: Catalog; usesMarkdown: boolean; verdicts: Map<Expression, boolean> };

const MARKDOWN = "text/markdown";
const known = new WeakMap<Workflow, Known>();

function study(workflow: Workflow, catalog: Catalog): Known {
  const steps = new Set(walkNodes(workflow.steps).flatMap((node) => (node.kind === "step" ? [node.step] : [])));
  const usesMarkdown = steps
    .values()
    .some((step) => JSON.stringify(findStep(catalog, step)?.output ?? {}).includes(MARKDOWN));
  return { catalog, usesMarkdown, verdicts: new Map() };
}

/** Tells by its type whether a value in this step's input is Markdown, so that a replay tells the same. */
export function markdownTest(
  workflow: Workflow,
  catalog: Catalog,
  node: StepNode,
): ((expression: Expression) => boolean) | undefined {
  let facts = known.get(workflow);
  if (facts?.catalog !== catalog) known.set(workflow, (facts = study(workflow, catalog)));
  if (!facts.usesMarkdown) return undefined;
  const { verdicts } = facts;
  return (expression) => {
    let verdict = verdicts.get(expression);
    if (verdict === undefined) {
      const schema = schemaOfExpression(workflow, catalog, node.id, expression);
      const texts = alternativesOf(schema, schema).filter(({ type }) => type !== "null");
      verdicts.set(
        expression,
        (verdict = texts.length > 0 && texts.every((text) => text.contentMediaType === MARKDOWN)),
      );
    }
    return verdict;
  };
}
