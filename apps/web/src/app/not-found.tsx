"use client";

import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/ui/button";
import { EmptyState } from "@/ui/states";

export default function NotFound(): ReactNode {
  return (
    <main className="grid h-dvh place-items-center">
      <h1 className="sr-only">Page not found</h1>
      <EmptyState
        icon={<Compass />}
        title="There is no page here"
        action={<ButtonLink href="/">Go to Home</ButtonLink>}
      >
        Check the address, or start again from Home.
      </EmptyState>
    </main>
  );
}
