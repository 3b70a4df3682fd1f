import type { ReactNode } from "react";
import { Logo } from "@/ui/logo";

export default function AuthLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-104 flex-col px-4 pt-[12dvh] pb-10">
      <p className="mb-6 flex items-center justify-center gap-2.5 text-lg font-semibold">
        <Logo className="size-7" />
        Heddle
      </p>
      {children}
    </main>
  );
}
