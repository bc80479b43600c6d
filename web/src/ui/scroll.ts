// Restores the scroll position of a page whose content is still loading, which the browser does not do by itself.

let observer: ResizeObserver | undefined;
const stop = (): void => observer?.disconnect();

/** Scrolls to a position now, and again whenever the page grows, until it gets there or the user takes over. */
export function restoreScroll(top: number): void {
  stop();
  scrollTo(0, top);
  // The observer also fires once at the start. That is after the new screen has replaced the old one.
  observer = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= Math.floor(top)) stop();
  });
  observer.observe(document.body);
}

for (const event of ["pointerdown", "wheel", "keydown"]) addEventListener(event, stop, { passive: true });
