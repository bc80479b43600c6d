import { useEffect, useRef, useState } from "preact/hooks";
import { directions } from "./aim";
import { columnLabel, rowLabel, spotName } from "./notation";
import { type Spot, sameSpot } from "./rules";
import { Stone } from "./stone";

/** A finger cannot be sure of a cell narrower than this, so it aims first and then confirms. */
const fingerPx = 36;

/** The text that a screen reader announces for a cell's CSS class, where it differs from the class name. */
const noteLabels: Record<string, string> = {
  last: "last move",
  winning: "winning line",
  better: "better move",
  aimed: "selected",
};

export interface Position {
  rows: string[];
  last?: Partial<Spot>;
  line?: Partial<Spot>[];
  /** The empty cells that the side to move may not take. */
  forbidden?: Partial<Spot>[];
  /** The cell that the last move would better have taken. */
  better?: Partial<Spot>;
}

interface Props {
  position: Position;
  /** The viewer's mark, while it is their turn. */
  toMove?: string;
  aim?: Spot;
  /** The viewer's move, while it is on its way. */
  sent?: Spot;
  onChoose(spot: Spot, unsure: boolean): void;
  onEscape(): void;
}

export function Board({ position, toMove, aim, sent, onChoose, onEscape }: Props) {
  const { rows, last, line = [], forbidden = [], better } = position;
  const size = rows.length;
  const [cursor, setCursor] = useState<Spot>({ row: size >> 1, col: size >> 1 });
  const touched = useRef(false);
  const table = useRef<HTMLTableElement>(null);
  const nameOf = (spot: Partial<Spot>) => spotName(spot, size);
  const winning = new Set(line.map(nameOf));

  const inView = aim ?? last;
  const inViewName = inView && nameOf(inView);
  useEffect(() => {
    // An observer reports once at the start, and again whenever the controls take room from the board.
    const observer = new ResizeObserver(() => reveal(table.current?.querySelector(`[data-cell="${inViewName}"]`)));
    if (table.current?.parentElement) observer.observe(table.current.parentElement);
    return () => observer.disconnect();
  }, [inViewName]);

  function onKeyDown(event: KeyboardEvent): void {
    touched.current = false;
    if (event.key === "Escape") onEscape();
    const by = directions.find(({ key }) => key === event.key);
    if (!by) return;
    event.preventDefault();
    const within = (n: number) => Math.max(0, Math.min(size - 1, n));
    const next = { row: within(cursor.row + by.row), col: within(cursor.col + by.col) };
    setCursor(next);
    table.current?.querySelector<HTMLElement>(`[data-cell="${nameOf(next)}"]`)?.focus();
  }

  function cell(mark: string, spot: Spot) {
    const name = nameOf(spot);
    const notes = [
      sameSpot(last, spot) && "last",
      winning.has(name) && "winning",
      forbidden.some((other) => sameSpot(other, spot)) && "forbidden",
      sameSpot(better, spot) && "better",
      sameSpot(aim, spot) && "aimed",
      sameSpot(sent, spot) && "sending",
    ].filter((note) => note !== false);
    const inSight = spot.row === aim?.row || spot.col === aim?.col;
    const shown = sameSpot(sent, spot) ? toMove : mark;
    return (
      <td key={name} class={[...notes, inSight ? "sight" : ""].join(" ")}>
        <button
          type="button"
          data-cell={name}
          tabIndex={sameSpot(cursor, spot) ? 0 : -1}
          aria-label={[name, mark === "." ? "empty" : mark, ...notes.map((note) => noteLabels[note] ?? note)].join(
            ", ",
          )}
          onClick={(event) => {
            setCursor(spot);
            onChoose(spot, touched.current && event.currentTarget.offsetWidth < fingerPx);
          }}
        >
          {shown && shown !== "." && <Stone mark={shown} />}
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
          aria-label="Board. Use the arrow keys to select a cell, and press Enter to play it."
          onKeyDown={onKeyDown}
          onPointerDown={(event) => {
            touched.current = event.pointerType !== "mouse";
          }}
        >
          <tbody>
            <tr>
              <td />
              {rows.map((_, col) => (
                <th key={columnLabel(col)} scope="col">
                  {columnLabel(col)}
                </th>
              ))}
            </tr>
            {rows.map((marks, row) => (
              <tr key={rowLabel(row, size)}>
                <th scope="row">{rowLabel(row, size)}</th>
                {[...marks].map((mark, col) => cell(mark, { row, col }))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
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
