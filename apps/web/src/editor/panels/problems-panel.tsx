import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/ui/states";
import { ProblemList } from "../problem-list";
import { useEditorState } from "../state/store";
import { PanelFrame } from "./frame";

export function ProblemsPanel(): ReactNode {
  const diagnostics = useEditorState((state) => state.diagnostics);
  return (
    <PanelFrame title="Problems">
      {diagnostics.length > 0 ? (
        <ProblemList diagnostics={diagnostics} />
      ) : (
        <EmptyState icon={<CircleCheck />} title="No problems">
          Every step has what it needs, and every field exists in your systems.
        </EmptyState>
      )}
    </PanelFrame>
  );
}
