// A click can replace its own button, or the whole screen. The second click of a double click would then press a
// control that the user has not seen.

export interface Click {
  /** The text of the control that was clicked. */
  label: string;
  x: number;
  y: number;
  timeMs: number;
}

const doubleClickMs = 500;

/** Reports whether `click` quickly follows another, and hits a control that has taken the place of that one's. */
export function isStrayClick(previous: Click | undefined, click: Click, control: DOMRect): boolean {
  if (!previous || click.label === previous.label || click.timeMs - previous.timeMs >= doubleClickMs) return false;
  const { x, y } = previous;
  return x >= control.left && x <= control.right && y >= control.top && y <= control.bottom;
}

/** Makes the whole page ignore stray clicks on buttons and links. */
export function ignoreStrayClicks(): void {
  let previous: Click | undefined;
  function check(event: MouseEvent): void {
    const control = (event.target as Element).closest("button, a");
    const byKeyboard = event.detail === 0;
    if (!control || byKeyboard) {
      previous = undefined;
      return;
    }
    // The board's cells have no text, so they are all the same control here.
    const click = { label: control.textContent ?? "", x: event.clientX, y: event.clientY, timeMs: event.timeStamp };
    if (isStrayClick(previous, click, control.getBoundingClientRect())) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      previous = click;
    }
  }
  addEventListener("click", check, { capture: true });
}
