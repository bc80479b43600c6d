import { useEffect, useRef, useState } from "preact/hooks";
import { rowName, type Spot, sameSpot, spotName } from "./rules";
import { Stone } from "./stone";

/** A finger cannot be sure of a cell narrower than this, so it aims first and then confirms. */
const fingerPx = 36;

const steps = [
  { key: "ArrowLeft", label: "Left", sign: "←", row: 0, col: -1 },
  { key: "ArrowUp", label: "Up", sign: "↑", row: -1, col: 0 },
  { key: "ArrowDown", label: "Down", sign: "↓", row: 1, col: 0 },
  { key: "ArrowRight", label: "Right", sign: "→", row: 0, col: 1 },
];

export interface BoardProps {
  rows: string[];
  last?: Partial<Spot>;
  line?: Partial<Spot>[];
  /** The viewer's mark, while it is their turn. */
  toMove?: string;
  onPlay?(spot: Spot): void;
}

export function Board({ rows, last, line = [], toMove, onPlay }: BoardProps) {
  const size = rows.length;
  const [cursor, setCursor] = useState<Spot>({ row: size >> 1, col: size >> 1 });
  const [aimed, setAimed] = useState(false);
  const touched = useRef(false);
  const table = useRef<HTMLTableElement>(null);
  const aiming = aimed && toMove !== undefined;
  const winning = new Set(line.map(spotName));
  const lastName = last && spotName(last);

  const button = (name: string) => table.current?.querySelector<HTMLElement>(`[data-cell="${name}"]`);
  useEffect(() => {
    if (lastName) reveal(table.current?.querySelector(`[data-cell="${lastName}"]`));
  }, [lastName]);

  function nudge(step: Spot): string {
    const within = (n: number) => Math.max(0, Math.min(size - 1, n));
    const next = { row: within(cursor.row + step.row), col: within(cursor.col + step.col) };
    setCursor(next);
    return spotName(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    touched.current = false;
    const step = steps.find(({ key }) => key === event.key);
    if (!step) return;
    event.preventDefault();
    button(nudge(step))?.focus();
  }

  function play(spot: Spot): void {
    setAimed(false);
    onPlay?.(spot);
  }

  function choose(spot: Spot): void {
    const unsure = touched.current && (button(spotName(spot))?.offsetWidth ?? 0) < fingerPx;
    setCursor(spot);
    if (toMove && unsure && !(aiming && sameSpot(cursor, spot))) setAimed(true);
    else play(spot);
  }

  function cell(mark: string, spot: Spot) {
    const name = spotName(spot);
    const here = sameSpot(cursor, spot);
    const notes = [name === lastName && "last", winning.has(name) && "winning"].filter(Boolean);
    const crosshair = aiming && (here ? "aim" : (spot.row === cursor.row || spot.col === cursor.col) && "sight");
    return (
      <td key={name} class={[...notes, crosshair || ""].join(" ")}>
        <button
          type="button"
          data-cell={name}
          tabIndex={here ? 0 : -1}
          aria-label={[name, mark === "." ? "empty" : mark, ...notes].join(", ")}
          onClick={() => choose(spot)}
        >
          {mark !== "." ? <Stone mark={mark} /> : aiming && here && <Stone mark={toMove} />}
        </button>
      </td>
    );
  }

  return (
    <div class={`board ${size > 5 ? "fine" : "bold"} ${toMove ? "live" : ""}`} style={{ "--size": size }}>
      <div class="scroller">
        <table
          ref={table}
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is the usual base for a grid
          role="grid"
          aria-label="Board. The arrow keys move, and Enter plays."
          onKeyDown={onKeyDown}
          onPointerDown={(event) => {
            touched.current = event.pointerType !== "mouse";
          }}
        >
          <tbody>
            <tr>
              <td />
              {rows.map((_, col) => (
                <th key={spotName({ col })} scope="col">
                  {col + 1}
                </th>
              ))}
            </tr>
            {rows.map((marks, row) => (
              <tr key={rowName(row)}>
                <th scope="row">{rowName(row)}</th>
                {[...marks].map((mark, col) => cell(mark, { row, col }))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {aiming && (
        <div class="buttons aiming">
          {steps.map((step) => (
            <button key={step.key} type="button" aria-label={step.label} onClick={() => reveal(button(nudge(step)))}>
              {step.sign}
            </button>
          ))}
          <button type="button" class="primary" onClick={() => play(cursor)}>
            Play {spotName(cursor)}
          </button>
        </div>
      )}
    </div>
  );
}

/** Scrolls a board that overflows, and never the page, so that a cell is in view. */
function reveal(cell: Element | null | undefined): void {
  const scroller = cell?.closest(".scroller");
  if (!cell || !scroller) return;
  const [inner, outer] = [cell.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) scroller.scrollLeft += inner.x - outer.x - outer.width / 2;
  if (inner.top < outer.top || inner.bottom > outer.bottom) scroller.scrollTop += inner.y - outer.y - outer.height / 2;
}
