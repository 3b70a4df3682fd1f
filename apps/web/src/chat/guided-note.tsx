import Link from "next/link";
import type { ReactNode } from "react";

export function GuidedNote(): ReactNode {
  return (
    <p className="px-1 text-xs text-muted">
      <Link href="/settings/models" prefetch={false} className="link">
        Connect a model
      </Link>{" "}
      to build from a sentence.
    </p>
  );
}
