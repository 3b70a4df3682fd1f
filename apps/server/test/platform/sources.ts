const SCHEMA = `{ type: "object", properties: { n: { type: "number" } }, required: ["n"] }`;

export function workflowSource(name: string, body: string, more = "") {
  return `import { workflow, triggers, http, wait, approval, code, named, workflows } from "./heddle.sdk";

export default workflow({
  name: ${JSON.stringify(name)},
  trigger: triggers.webhook({ body: ${SCHEMA} }),
  async run(trigger) {
    ${body}
  },
  ${more}
});
`;
}
