import type { Proposal, Usage } from "@heddle/builder";
import { Check, CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatDuration, plural } from "@/lib/format";
import { Badge, type Tone } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Disclosure } from "@/ui/disclosure";
import { Notice } from "@/ui/notice";
import { Plan } from "./plan";
import { BacktestReport, Rehearsals } from "./proof";

const CHANGE_TONES: Record<Proposal["changes"][number]["kind"], Tone> = {
  added: "success",
  changed: "warning",
  removed: "danger",
};

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-2 p-3">
      <h4 className="text-xs font-medium text-muted">{title}</h4>
      {children}
    </div>
  );
}

function describeUsage({ calls, inputTokens, outputTokens, modelMs, ownMs }: Usage): string {
  if (calls === 0) return `Built with no model in ${formatDuration(ownMs)}`;
  const tokens = `${formatCount(inputTokens + outputTokens)} tokens`;
  return `${plural(calls, "model call")} · ${tokens} · ${formatDuration(modelMs + ownMs)}`;
}

type Props = { proposal: Proposal; onSelectNode?(nodeId: string): void };

export function ProposalCard({ proposal, onSelectNode }: Props): ReactNode {
  const { workflow, base, changes, requirements, rehearsals, backtest, concerns, notes, usage } = proposal;
  const isEdit = base.steps.length > 0;
  const plan = <Plan workflow={workflow} onSelectNode={onSelectNode} />;
  const step = (nodeId: string, text: string): ReactNode => (
    <button
      type="button"
      title={text}
      className="line-clamp-2 min-w-0 text-left hover:underline"
      onClick={() => onSelectNode?.(nodeId)}
    >
      {text}
    </button>
  );
  return (
    <article aria-label="Proposal" data-read-from-start className="card divide-y wrap-anywhere">
      <div className="space-y-2 p-3">
        <div className="flex items-start justify-between gap-2">
          <h3 className="font-semibold">{workflow.name}</h3>
          <Badge tone="accent">Proposal</Badge>
        </div>
        {concerns.map((concern) => (
          <Notice key={concern} tone="warning" className="text-xs">
            {concern}
          </Notice>
        ))}
        {isEdit ? (
          <ul aria-label="Changes" className="space-y-1.5">
            {changes.map(({ kind, nodeId, text }, index) => (
              <li key={index} className="flex items-start gap-2">
                <Badge tone={CHANGE_TONES[kind]} className="capitalize">
                  {kind}
                </Badge>
                {step(nodeId, text)}
              </li>
            ))}
          </ul>
        ) : (
          requirements.length === 0 && plan
        )}
      </div>
      {requirements.length > 0 && (
        <Part title="What you asked for">
          <ol className="space-y-2">
            {requirements.map(({ number, text, steps, rehearsals: tried }) => {
              const missed = rehearsals.some(({ name, passed }) => !passed && tried.includes(name));
              return (
                <li key={number} className="flex gap-2 [&>svg]:mt-0.5">
                  {missed ? (
                    <CircleX
                      role="img"
                      aria-hidden={false}
                      aria-label="A rehearsal missed it"
                      className="text-danger"
                    />
                  ) : steps.length > 0 || tried.length > 0 ? (
                    <CircleCheck className="text-success" />
                  ) : (
                    <Check className="text-faint" />
                  )}
                  <div className="min-w-0">
                    <p>{text}</p>
                    <div className="mt-0.5 flex flex-col items-start gap-0.5 text-xs text-muted">
                      {steps.map(
                        (served) =>
                          served.text !== text && <span key={served.nodeId}>{step(served.nodeId, served.text)}</span>,
                      )}
                      {tried.length > 0 && (
                        <span title={tried.join("\n")}>Tried in {plural(tried.length, "rehearsal")}</span>
                      )}
                    </div>
                  </div>
                </li>
              );
            })}
          </ol>
        </Part>
      )}
      {rehearsals.length > 0 && (
        <Part title={rehearsalTitle(proposal)}>
          <Rehearsals rehearsals={rehearsals} />
        </Part>
      )}
      {backtest && (
        <Part title="On past events">
          <BacktestReport backtest={backtest} />
        </Part>
      )}
      {(isEdit || requirements.length > 0) && (
        <Disclosure
          className="p-3"
          summary={<span className="text-xs leading-5 font-medium text-muted">Every step, in words</span>}
        >
          {plan}
        </Disclosure>
      )}
      <div className="space-y-1 rounded-b-lg bg-subtle px-3 py-2 text-xs text-muted">
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
        <p>{describeUsage(usage)}</p>
      </div>
    </article>
  );
}

type ActionProps = { busy: boolean; onDecide(decision: "approve" | "reject"): void; onChange(): void };

export function ProposalActions({ busy, onDecide, onChange }: ActionProps): ReactNode {
  return (
    <div className="-mx-3 flex flex-wrap gap-1.5 border-t px-3 pt-3">
      <Button variant="primary" className="flex-1" disabled={busy} onClick={() => onDecide("approve")}>
        Approve
      </Button>
      <Button disabled={busy} onClick={onChange}>
        Ask for changes
      </Button>
      <Button variant="ghost" disabled={busy} onClick={() => onDecide("reject")}>
        Reject
      </Button>
    </div>
  );
}

/** With no requirements there is nothing to expect, and a rehearsal shows only what would happen. */
function rehearsalTitle({ requirements, rehearsals }: Pick<Proposal, "requirements" | "rehearsals">): string {
  const passed = rehearsals.filter((rehearsal) => rehearsal.passed).length;
  if (requirements.length > 0) return `Rehearsed: ${passed} of ${rehearsals.length} as expected`;
  return passed === rehearsals.length ? "Rehearsed: check what it would do" : "Rehearsed: it failed";
}
