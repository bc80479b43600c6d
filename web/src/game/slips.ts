// What the analyses of a game's positions say of its moves. It is sure only of what is proved.

import { type AnalyzeResponse, type Game, GameStatus, Mark, type Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { spotName } from "./notation";
import { letter, opposite, type Spot, sameSpot, sizeOf, winnerOf } from "./rules";

/** A move must give away this much of the points to be remarked on. The terminal has the same. */
const leastSlip = 0.2;

export interface Slip {
  /** The move's number, from 1. */
  number: number;
  /** There is none where the computer saw the loss too late as well. */
  better?: Partial<Spot>;
  /** Says that it is the move that lost the game. */
  decisive: boolean;
  text: string;
}

/** Returns the side that is proved to win, if one is. */
export const provedWinner = ({ proved }: AnalyzeResponse): Mark | undefined => winnerOf({ status: proved });

/** Returns what is proved of a position, or else X's expected share of the points. */
export function outlook(analysis: AnalyzeResponse): string {
  const winner = provedWinner(analysis);
  if (winner) return `${letter(winner)} wins`;
  return analysis.proved === GameStatus.DRAW ? "draw" : `X ${Math.round(100 * (analysis.xShare ?? 0))}%`;
}

/**
 * Finds each move after which a loss is first proved, and each that gave much away and was not the computer's choice
 * too. Of those that left the loser behind, the last that gave much away is decisive, or else the last of all.
 */
export function slipsOf(game: Game, moves: Ply[], analyses: AnalyzeResponse[]): Slip[] {
  const found = moves.flatMap((move, index) => {
    const [before, after] = [analyses[index], analyses[index + 1]];
    if (!before?.bestMove || !after || index < game.openingMoveCount) return [];
    const share = ({ xShare = 0 }: AnalyzeResponse) => (move.mark === Mark.X ? xShare : 1 - xShare);
    const agreed = sameSpot(before.bestMove, { row: move.row ?? 0, col: move.col ?? 0 });
    const grave = share(before) - share(after) >= leastSlip;
    const newlyLost = provedWinner(after) === opposite(move.mark) && before.proved !== after.proved;
    if (!newlyLost && (agreed || !grave)) return [];
    const lost = share(after) < 0.5 && winnerOf(game) === opposite(move.mark);
    return [{ number: index + 1, better: agreed ? undefined : before.bestMove, move, before, after, lost, grave }];
  });
  const losing = found.filter(({ lost, grave }) => lost && grave).at(-1) ?? found.filter(({ lost }) => lost).at(-1);
  return found.map((slip) => {
    const { number, better, move, before, after } = slip;
    const decisive = slip === losing;
    const name = (spot: Partial<Spot>) => spotName(spot, sizeOf(game));
    const did = harm(move.mark, before, after, decisive);
    const instead = better ? `${name(better)} ${merit(before)}` : "the computer found no better move";
    return { number, better, decisive, text: `${name(move)} ${did}: ${instead}.` };
  });
}

function harm(mover: Mark, before: AnalyzeResponse, after: AnalyzeResponse, decisive: boolean): string {
  const loses = provedWinner(after) === opposite(mover);
  const proved = before.proved !== GameStatus.IN_PROGRESS;
  if (loses && !proved) return "allowed a forced win";
  if (decisive && loses) return "lost the game";
  if (decisive) return "seems to have lost the game";
  if (loses) return "could have lost the game";
  return proved && after.proved === GameStatus.DRAW ? "missed a win" : "looks like a mistake";
}

function merit({ proved }: AnalyzeResponse): string {
  if (proved === GameStatus.IN_PROGRESS) return "looks better";
  return proved === GameStatus.DRAW ? "would have kept the draw" : "would have won";
}
