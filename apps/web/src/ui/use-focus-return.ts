import { useRef } from "react";

/** Kept so that a dialog which replaces another gives the focus back to the same place. */
let latestOpener: HTMLElement | undefined;

/** Radix gives the focus back only to a trigger of its own, and our dialogs have none. */
export function useFocusReturn(): { onOpenAutoFocus(): void; onCloseAutoFocus(): void } {
  const opener = useRef<HTMLElement>(undefined);
  return {
    onOpenAutoFocus() {
      if (document.activeElement !== document.body) latestOpener = document.activeElement as HTMLElement;
      opener.current = latestOpener;
    },
    onCloseAutoFocus() {
      latestOpener = undefined;
      if (document.activeElement === document.body) opener.current?.focus();
    },
  };
}
