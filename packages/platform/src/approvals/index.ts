export { decideApproval, findApprovalLink, readApproval } from "./decide.ts";
export { type ApprovalView, describeDecision } from "./view.ts";
