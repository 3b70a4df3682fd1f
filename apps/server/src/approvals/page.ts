import { type ApprovalView, describeDecision } from "@heddle/platform";
import { html, raw } from "hono/html";

type Markup = ReturnType<typeof html>;

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
  body { margin: 0; padding: 12vh 20px; background: light-dark(#f6f6f8, #111114); color: light-dark(#1b1b1f, #ececf1); }
  main { max-width: 32rem; margin: auto; padding: 28px; border-radius: 12px; background: light-dark(#fff, #1b1b20);
    border: 1px solid light-dark(#e2e2e8, #303038); overflow-wrap: anywhere; }
  h1 { margin: 4px 0 12px; font-size: 1.25rem; }
  .quiet, label { margin: 0; font-size: 0.875rem; color: light-dark(#5c5c68, #a6a6b3); }
  .message { white-space: pre-wrap; }
  textarea, button { font: inherit; border-radius: 8px; border: 1px solid light-dark(#c9c9d2, #484852); color: inherit; background: none; }
  textarea { box-sizing: border-box; width: 100%; margin: 4px 0 16px; padding: 8px; }
  button { margin: 0 8px 16px 0; padding: 10px 20px; font-weight: 600; cursor: pointer; }
  button[value="approve"] { background: #4f46e5; border-color: #4f46e5; color: #fff; }
`;

function page(title: string, body: Markup): Markup {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <link rel="icon" href="data:," />
        <title>${title} · Heddle</title>
        ${raw(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <main>${body}</main>
      </body>
    </html>`;
}

export function approvalPage(approval: ApprovalView, email: string, cameLate = false): Markup {
  const { status, canDecide, comment, expiresAt } = approval;
  const title = status === "pending" ? "Approval needed" : describeDecision(approval);
  const due = expiresAt ? ` Please decide by ${new Date(expiresAt).toUTCString()}.` : "";
  const form = html`<form method="post">
      <label for="comment">Comment (optional)</label>
      <textarea id="comment" name="comment" rows="2" maxlength="4000"></textarea>
      <button name="decision" value="approve">Approve</button>
      <button name="decision" value="reject">Reject</button>
    </form>
    <p class="quiet">You are deciding as ${email}.${due}</p>`;
  const notes = [
    comment && `Comment: ${comment}`,
    cameLate && "This was already settled, so your answer changed nothing.",
    status === "pending" && "You are no longer a member of this workspace, so you cannot decide.",
  ];
  return page(
    title,
    html`<p class="quiet">${approval.workflowName}</p>
      <h1>${title}</h1>
      <p class="message">${approval.message}</p>
      ${canDecide ? form : notes.filter(Boolean).map((note) => html`<p class="quiet">${note}</p>`)}`,
  );
}

export function unknownLinkPage(): Markup {
  const advice = "Check that the whole address was copied. If you were sent a later mail, use the link in that one.";
  return page(
    "Unknown link",
    html`<h1>This link does not work</h1>
      <p>${advice}</p>`,
  );
}
