// The state of the start form, and its conversion to game rules.

import { useState } from "preact/hooks";
import { type Look, lookFor } from "../game/look";
import { cellName, parseCells } from "../game/notation";
import type { BoardRules, Cell } from "../game/rules";
import type { StartingPoint } from "../game/startingPoint";
import { ComputerLevel, Mark, OpeningRule, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import { loadJSON, saveJSON } from "../lib/storage";

export type OpeningKind = "normal" | "fair" | "swap2";

/** The value of `board` for the preset that also sets the variant and the opening, and that always has a clock. */
export const tournamentGomoku = "tournament";
export const noClock = "0 0";
export const rapidClock = "10 5";

/**
 * The form's initial state. `board` is a preset's size and win length, such as "15 5", or `tournamentGomoku`, or "" to
 * use the custom `size` and `winLength`. `clock` is a preset's minutes and increment, or "" to use the custom `minutes`
 * and `increment`. A choice that does not apply to the board is kept, so that it is still there for another board.
 */
export const defaults = {
  board: "3 3",
  size: "19",
  winLength: "5",
  variant: Variant.UNSPECIFIED,
  openingKind: "normal" as OpeningKind,
  opponent: "friend",
  level: ComputerLevel.EASY,
  mark: Mark.X,
  listed: false,
  clock: noClock,
  minutes: "30",
  increment: "10",
  opening: "",
  strict: false,
};
export type Choices = typeof defaults;

/** Returns the form's state and a function that updates it. The state is saved per tab, for the next game. */
export function useChoices(): [Choices, (change: Partial<Choices>) => void] {
  const [choices, setChoices] = useState<Choices>(() => ({
    ...defaults,
    ...loadJSON<Choices>("sessionStorage", "choices"),
  }));
  function change(some: Partial<Choices>): void {
    saveJSON("sessionStorage", "choices", { ...choices, ...some });
    setChoices({ ...choices, ...some });
  }
  return [choices, change];
}

const numbers = (pair: string): number[] => pair.split(" ").map(Number);

/** Returns the value of `clock` that applies. */
export const clockPresetOf = ({ board, clock }: Choices): string =>
  board === tournamentGomoku && clock === noClock ? rapidClock : clock;

/** Returns each side's initial time and the increment per move, in seconds. Both are zero if there is no clock. */
export function clockOf(choices: Choices): { initial: number; increment: number } {
  const [minutes = 0, increment = 0] = numbers(clockPresetOf(choices) || `${choices.minutes} ${choices.increment}`);
  return { initial: Math.round(60 * minutes), increment: Math.round(increment) };
}

/** Returns the selected board. The form offers variants only for five in a row. */
export function boardOf(choices: Choices): BoardRules {
  if (choices.board === tournamentGomoku) return { size: 15, winLength: 5, variant: Variant.EXACT };
  const [size = 3, winLength = 3] = numbers(choices.board || `${choices.size} ${choices.winLength}`);
  return { size, winLength, variant: winLength === 5 ? choices.variant : Variant.UNSPECIFIED };
}

/** Reports whether the server accepts a kind of opening on a board. */
export function supportsOpening(kind: OpeningKind, { size, winLength }: BoardRules): boolean {
  if (kind === "fair") return winLength === 5 && size >= 9;
  return kind === "normal" || winLength >= 4;
}

/** Returns the kind of opening that applies. A game that starts from a given position has no other opening. */
export function openingKindOf(choices: Choices, from?: StartingPoint): OpeningKind {
  if (from) return "normal";
  if (choices.board === tournamentGomoku) return "swap2";
  return supportsOpening(choices.openingKind, boardOf(choices)) ? choices.openingKind : "normal";
}

/** Returns the rules and the opening for the request. Throws an error if they are invalid. */
export function gameSettingsOf(choices: Choices, withOpening: boolean, from?: StartingPoint) {
  const { size, winLength, variant } = from ?? boardOf(choices);
  if (winLength > size) throw new Error(`${winLength} in a row does not fit on a ${size}×${size} board`);
  const { initial, increment } = clockOf(choices);
  const clock = initial
    ? { initial: { seconds: BigInt(initial) }, increment: { seconds: BigInt(increment) } }
    : undefined;
  const kind = openingKindOf(choices, from);
  const typed = withOpening && kind === "normal" ? choices.opening : "";
  const opening = from?.opening ?? readOpening(typed, lookFor({ size, winLength }));
  const fairOpening = kind === "fair";
  const openingRule = kind === "swap2" ? OpeningRule.SWAP2 : OpeningRule.UNSPECIFIED;
  return { rules: { size, winLength, variant, clock, fairOpening, openingRule, strict: choices.strict }, opening };
}

/**
 * Parses the opening moves. The server also rejects a duplicate cell, but its error always uses the default notation.
 * Checking here lets the error use the user's notation.
 */
function readOpening(text: string, look: Look): Cell[] {
  try {
    const opening = parseCells(text, look);
    const names = opening.map((cell) => cellName(cell, look));
    const repeated = names.find((name, index) => names.indexOf(name) < index);
    if (repeated) throw new Error(`${repeated} appears twice`);
    return opening;
  } catch (error) {
    throw new Error(`check the opening moves under “More options”: ${(error as Error).message}`);
  }
}
