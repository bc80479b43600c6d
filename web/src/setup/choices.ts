// What the start form holds, and the game that it comes to.

import { useState } from "preact/hooks";
import { parseSpots, spotName } from "../game/notation";
import type { StartingPoint } from "../game/playon";
import type { BoardRules, Spot } from "../game/rules";
import { ComputerLevel, Mark, Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import { load, save } from "../lib/storage";

/** A board or a clock is two numbers, or empty where they are typed into the two fields after it. */
export const defaults = {
  board: "3 3",
  size: "19",
  winLength: "5",
  variant: Variant.UNSPECIFIED,
  fairOpening: false,
  opponent: "friend",
  level: ComputerLevel.EASY,
  mark: Mark.X,
  listed: false,
  clock: "0 0",
  minutes: "30",
  increment: "10",
  opening: "",
  strict: false,
};
export type Choices = typeof defaults;

/** The form shows these and nothing else, and the tab keeps them for the next game. */
export function useChoices(): [Choices, (change: Partial<Choices>) => void] {
  const [choices, setChoices] = useState<Choices>({
    ...defaults,
    ...JSON.parse(load("sessionStorage", "choices") || "{}"),
  });
  function change(some: Partial<Choices>): void {
    save("sessionStorage", "choices", JSON.stringify({ ...choices, ...some }));
    setChoices({ ...choices, ...some });
  }
  return [choices, change];
}

const numbers = (pair: string): number[] => pair.split(" ").map(Number);

/** Returns each side's time and what a move adds, in seconds. With no clock they are zero. */
export function clockOf(choices: Choices): { initial: number; increment: number } {
  const [minutes = 0, increment = 0] = numbers(choices.clock || `${choices.minutes} ${choices.increment}`);
  return { initial: Math.round(60 * minutes), increment: Math.round(increment) };
}

/** Returns the board that is chosen. The form offers variants only for five in a row. */
export function boardOf(choices: Choices): BoardRules {
  const [size = 3, winLength = 3] = numbers(choices.board || `${choices.size} ${choices.winLength}`);
  return { size, winLength, variant: winLength === 5 ? choices.variant : Variant.UNSPECIFIED };
}

/** Says whether the server has fair openings for a board. */
export const canOpenFairly = ({ size, winLength }: BoardRules): boolean => winLength === 5 && size >= 9;

export const opensFairly = (choices: Choices): boolean => choices.fairOpening && canOpenFairly(boardOf(choices));

/** Returns the rules and the opening to ask for, or throws what is wrong with them. */
export function termsOf(choices: Choices, withOpening: boolean, from?: StartingPoint) {
  const { size, winLength, variant } = from ?? boardOf(choices);
  if (winLength > size) throw new Error(`${winLength} in a row does not fit on a ${size}×${size} board`);
  const { initial, increment } = clockOf(choices);
  const clock = initial
    ? { initial: { seconds: BigInt(initial) }, increment: { seconds: BigInt(increment) } }
    : undefined;
  const opening = from?.opening ?? (withOpening ? readOpening(choices.opening, size) : []);
  const fairOpening = !from && opensFairly(choices);
  return { rules: { size, winLength, variant, clock, fairOpening, strict: choices.strict }, opening };
}

/** The server would refuse a repeated cell too, but would name it in the default notation. */
function readOpening(text: string, size: number): Spot[] {
  try {
    const opening = parseSpots(text, size);
    const names = opening.map((spot) => spotName(spot, size));
    const repeated = names.find((name, index) => names.indexOf(name) < index);
    if (repeated) throw new Error(`${repeated} appears twice`);
    return opening;
  } catch (error) {
    throw new Error(`check the opening moves under “More options”: ${(error as Error).message}`);
  }
}
