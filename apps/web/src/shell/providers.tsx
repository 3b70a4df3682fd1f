"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import { Tooltip } from "radix-ui";
import { type ReactNode, Suspense } from "react";
import { Toaster } from "sonner";
import { queryClient } from "@/api/cache";

const TOAST = {
  toast: "floating flex w-full items-center gap-2.5 px-3.5 py-3 font-sans text-sm text-fg",
  content: "min-w-0 flex-1 wrap-anywhere",
  description: "text-muted",
  actionButton: "link shrink-0 font-medium",
  success: "[&_svg]:text-success",
  error: "[&_svg]:text-danger",
};

export function Providers({ children }: { children: ReactNode }): ReactNode {
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={queryClient}>
        <Tooltip.Provider delayDuration={400}>
          <Suspense>{children}</Suspense>
        </Tooltip.Provider>
      </QueryClientProvider>
      <Toaster
        position="top-center"
        offset={64}
        mobileOffset={{ top: 56 }}
        toastOptions={{ unstyled: true, classNames: TOAST }}
      />
    </ThemeProvider>
  );
}
