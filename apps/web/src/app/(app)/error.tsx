"use client";

import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { EmptyState } from "@/ui/states";

export default function PageError({ error }: { error: Error }): ReactNode {
  const reload = <Button onClick={() => location.reload()}>Reload the page</Button>;
  return (
    <EmptyState icon={<CircleAlert />} title="This page ran into a problem" action={reload} className="h-full">
      {error.message}
    </EmptyState>
  );
}
