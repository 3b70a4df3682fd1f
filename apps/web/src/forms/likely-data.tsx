import type { Expression } from "@heddle/language";
import { nameInWords } from "@heddle/language/views/words";
import type { ReactNode } from "react";
import { CHIP_CLASS } from "./chip-dom";
import { chipLabel, optionsOf } from "./data-options";
import type { DataScope } from "./form-context";
import type { ValueType } from "./schema-traits";

type Props = { scope: DataScope; path: string; label: string; type: ValueType; onPick(data: Expression): void };

const NEAREST_SOURCES = 8;

/** Offers data that is called what the field is called, the event's first. It is never filled in unasked. */
export function LikelyData({ scope, path, label, type, onPick }: Props): ReactNode {
  const names = new Set([label, path.split(".").at(-1)!].map(nameInWords));
  const [event, ...results] = scope.sources;
  const match = [...(event ? [event] : []), ...results.slice(-NEAREST_SOURCES).reverse()]
    .values()
    .flatMap(optionsOf)
    .find(({ labels, expression, type: found }) => {
      const key = expression.kind === "member" ? expression.property : "";
      // Nearly everything has an id, and the wrong one does harm.
      return (
        found === type &&
        key.toLowerCase() !== "id" &&
        labels.length < 3 &&
        [key, labels.at(-1) ?? ""].some((name) => names.has(nameInWords(name)))
      );
    });
  if (!match) return null;
  const words = chipLabel(match.expression, scope);
  return (
    <button
      type="button"
      aria-label={`Use ${words} for ${label}`}
      onClick={() => onPick(match.expression)}
      className="flex min-w-0 items-center gap-1 rounded-sm text-muted"
    >
      Use <span className={CHIP_CLASS}>{words}</span>
    </button>
  );
}
