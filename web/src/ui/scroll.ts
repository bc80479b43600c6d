// Restores the scroll position of a page whose content is still loading, which the browser does not do by itself.

const timeoutMs = 5000;

let stop: (() => void) | undefined;

/** Scrolls to a position now, and again whenever the page grows, until the user takes over. */
export function restoreScroll(top: number): void {
  stop?.();
  scrollTo(0, top);
  if (top === 0) return;
  const observer = new ResizeObserver(() => scrollTo(0, top));
  observer.observe(document.body);
  stop = () => observer.disconnect();
  setTimeout(stop, timeoutMs);
}

for (const event of ["pointerdown", "wheel", "keydown"]) addEventListener(event, () => stop?.(), { passive: true });
