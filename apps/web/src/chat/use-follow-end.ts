import { type RefObject, useEffect, useRef } from "react";

const NEAR_END_PX = 80;

/** Keeps a list at its end as it grows, unless the reader has scrolled up. A new `turn` always goes to the end. */
export function useFollowEnd(turn: unknown): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    let following = true;
    let lastTop = box.scrollTop;
    const onScroll = (): void => {
      following =
        box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX || (following && box.scrollTop >= lastTop);
      lastTop = box.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      if (!following) return;
      // Something long that is marked as an anchor is read from its start.
      const anchor = box.querySelector<HTMLElement>("[data-read-from-start]");
      box.scrollTop = anchor ? anchor.offsetTop - 8 : box.scrollHeight;
      if (anchor) following = false;
    });
    observer.observe(box.firstElementChild);
    box.addEventListener("scroll", onScroll, { passive: true });
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", onScroll);
    };
  }, [turn]);
  return ref;
}
