import { type RefObject, useEffect, useRef } from "react";

const TAKING_OVER = ["wheel", "pointerdown", "keydown"];

/**
 * Keeps a list at its end as it grows, until the reader takes over; each new `turn` follows again.
 * An element marked `data-read-from-start` is never scrolled past.
 */
export function useFollowEnd(turn: unknown): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    const observer = new ResizeObserver(() => {
      const anchor = box.querySelector<HTMLElement>("[data-read-from-start]");
      box.scrollTop = anchor ? anchor.offsetTop - 8 : box.scrollHeight;
    });
    const stop = (): void => observer.disconnect();
    observer.observe(box.firstElementChild);
    for (const type of TAKING_OVER) box.addEventListener(type, stop, { passive: true });
    return () => {
      stop();
      for (const type of TAKING_OVER) box.removeEventListener(type, stop);
    };
  }, [turn]);
  return ref;
}
