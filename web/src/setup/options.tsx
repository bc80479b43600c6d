import { formatTimeControl } from "../game/clock";
import { sideName } from "../game/look";
import { NotationChoice } from "../game/lookChoice";
import { type BoardRules, maxSize } from "../game/rules";
import { ComputerLevel, Mark, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import { Checkbox, Choice, NumberField, type Option } from "../ui/fields";
import {
  boardOf,
  type Choices,
  clockOf,
  clockPresetOf,
  noClock,
  type OpeningKind,
  openingKindOf,
  rapidClock,
  supportsOpening,
  tournamentGomoku,
} from "./choices";

const boards = [
  { value: "3 3", label: "Classic", hint: "3×3" },
  { value: "7 4", label: "Four in a row", hint: "7×7" },
  { value: "15 5", label: "Gomoku", hint: "15×15, 5\u00a0in\u00a0a\u00a0row" },
  { value: tournamentGomoku, label: "Tournament gomoku", hint: "Swap2, clock" },
  { value: "", label: "Custom size", hint: `up to ${maxSize}×${maxSize}` },
];
const variantsOn = (board: BoardRules) => [
  { value: Variant.UNSPECIFIED, label: "Freestyle", hint: "five or more" },
  { value: Variant.EXACT, label: "Exact", hint: "exactly five" },
  { value: Variant.RENJU, label: "Renju", hint: `${sideName(Mark.X, board)} is restricted` },
];
const openings: Option<OpeningKind>[] = [
  { value: "normal", label: "Normal", hint: "take turns" },
  { value: "fair", label: "Fair opening", hint: "even position" },
  { value: "swap2", label: "Swap2", hint: "choose sides" },
];
const openingSummaries: Record<OpeningKind, string> = {
  normal: "",
  fair: "Fair opening: the game starts with a few moves already played, favoring neither side.",
  swap2: "Swap2: the players place the first stones, and then one of them chooses a side.",
};
export const levels = [
  { value: ComputerLevel.EASY, label: "Easy" },
  { value: ComputerLevel.MEDIUM, label: "Medium" },
  { value: ComputerLevel.HARD, label: "Hard" },
  { value: ComputerLevel.EXPERT, label: "Expert" },
];
const clocks = [
  { value: noClock, label: "No clock" },
  { value: "3 2", label: "Blitz", hint: "3 min + 2 s" },
  { value: rapidClock, label: "Rapid", hint: "10 min + 5 s" },
  { value: "", label: "Custom clock" },
];

interface Props {
  choices: Choices;
  change(some: Partial<Choices>): void;
  withOpening: boolean;
}

/** The "More options" section, for settings that most games do not need. Its summary lists those that are set. */
export function Options({ choices, change, withOpening }: Props) {
  const { initial, increment } = clockOf(choices);
  const chosen = [
    initial > 0 && formatTimeControl(1000 * initial, 1000 * increment),
    withOpening && choices.opening.trim() && "opening moves",
    choices.strict && "strict",
  ].filter(Boolean);
  const offeredClocks = clocks.filter(({ value }) => value !== noClock || choices.board !== tournamentGomoku);
  // The browser cannot show a validation error for a field in a collapsed section.
  const expand = (event: Event) => (event.target as Element).closest("details")?.setAttribute("open", "");
  return (
    <details onInvalidCapture={expand}>
      <summary>More options{chosen.length > 0 && <strong>: {chosen.join(", ")}</strong>}</summary>
      <div class="stack">
        <Choice
          legend="Clock"
          options={offeredClocks}
          value={clockPresetOf(choices)}
          onChange={(clock) => change({ clock })}
        />
        {!choices.clock && (
          <div class="pair">
            <NumberField
              label="Minutes per player"
              max={43200}
              value={choices.minutes}
              onChange={(minutes) => change({ minutes })}
            />
            <NumberField
              label="Seconds added per move"
              min={0}
              max={86400}
              value={choices.increment}
              onChange={(increment) => change({ increment })}
            />
          </div>
        )}
        {withOpening && (
          <label class="field">
            Opening moves
            <input
              value={choices.opening}
              placeholder="for example, b2 a1"
              autocapitalize="none"
              spellcheck={false}
              onInput={(event) => change({ opening: event.currentTarget.value })}
            />
          </label>
        )}
        <NotationChoice rules={boardOf(choices)} />
        <Checkbox checked={choices.strict} onChange={(strict) => change({ strict })}>
          Strict game: a bot that makes an illegal move loses
        </Checkbox>
      </div>
    </details>
  );
}

export function BoardChoice({ choices, change }: Pick<Props, "choices" | "change">) {
  return (
    <>
      <Choice legend="Board" options={boards} value={choices.board} onChange={(board) => change({ board })} />
      {!choices.board && (
        <div class="pair">
          <NumberField label="Board size" max={maxSize} value={choices.size} onChange={(size) => change({ size })} />
          <NumberField
            label="Marks in a row to win"
            max={maxSize}
            value={choices.winLength}
            onChange={(winLength) => change({ winLength })}
          />
        </div>
      )}
      {choices.board === tournamentGomoku ? (
        <small>The board is 15×15, and exactly five in a row wins. {openingSummaries.swap2}</small>
      ) : (
        <RulesChoice choices={choices} change={change} />
      )}
    </>
  );
}

/** The variants and the openings that the selected board allows. */
function RulesChoice({ choices, change }: Pick<Props, "choices" | "change">) {
  const board = boardOf(choices);
  const offered = openings.filter(({ value }) => supportsOpening(value, board));
  const kind = openingKindOf(choices);
  return (
    <>
      {board.winLength === 5 && (
        <Choice
          legend="Rules"
          options={variantsOn(board)}
          value={choices.variant}
          onChange={(variant) => change({ variant })}
        />
      )}
      {offered.length > 1 && (
        <Choice legend="Opening" options={offered} value={kind} onChange={(openingKind) => change({ openingKind })} />
      )}
      {openingSummaries[kind] && <small>{openingSummaries[kind]}</small>}
    </>
  );
}
