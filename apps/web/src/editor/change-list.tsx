import { type Change, explainChange } from "@heddle/language";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/ui/badge";
import { useEditorState } from "./state/store";

const TONES: Record<string, Tone> = { Added: "success", Removed: "danger", Changed: "warning", Moved: "accent" };

export function ChangeList({ changes, onSelect }: { changes: Change[]; onSelect?(nodeId: string): void }): ReactNode {
  const catalog = useEditorState((state) => state.catalog);
  return (
    <ul aria-label="Changes" className="card divide-y">
      {changes.map((change, at) => {
        const { verb, subject, details } = explainChange(change, catalog);
        const { nodeId } = change;
        return (
          <li key={at} className="space-y-1.5 px-3 py-2.5 wrap-anywhere">
            <div className="flex items-start gap-2">
              <Badge tone={TONES[verb]}>{verb}</Badge>
              {onSelect && nodeId ? (
                <button
                  type="button"
                  onClick={() => onSelect(nodeId)}
                  className="line-clamp-3 rounded-sm text-left font-medium hover:underline"
                >
                  {subject}
                </button>
              ) : (
                <span className="font-medium">{subject}</span>
              )}
            </div>
            {details.map(({ label, before, after }, index) => (
              <div key={index} className="text-xs">
                <p className="text-muted">{label}</p>
                {before !== undefined && (
                  <del className="mt-0.5 block rounded bg-danger-soft px-1.5 py-0.5 whitespace-pre-wrap decoration-danger/50">
                    {before}
                  </del>
                )}
                {after !== undefined && (
                  <ins className="mt-0.5 block rounded bg-success-soft px-1.5 py-0.5 whitespace-pre-wrap no-underline">
                    {after}
                  </ins>
                )}
              </div>
            ))}
          </li>
        );
      })}
    </ul>
  );
}
