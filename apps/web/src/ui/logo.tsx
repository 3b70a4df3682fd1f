import type { ReactNode } from "react";

export function Logo({ className = "size-6" }: { className?: string }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 24 24" className={`shrink-0 ${className}`}>
      <rect width="24" height="24" rx="6" className="fill-accent" />
      <path
        d="M8 5.5v13M16 5.5v13M4.5 14c4-6 11 2 15-4"
        fill="none"
        stroke="#fff"
        strokeWidth="2"
        strokeLinecap="round"
      />
    </svg>
  );
}
