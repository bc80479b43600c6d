// Arranges a tournament's pairings as the rows and cells of a cross-table.

import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import { type Pairing, PairingKind, type Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { asText } from "../lib/phrase";
import { hasEnded, hasSPRT, isSwiss } from "./state";
import { formatCount } from "./words";

/** The symbols that a cell can show, in the order of the legend. */
export const marks = {
  bye: { symbol: "B", meaning: "bye" },
  missed: { symbol: "M", meaning: "missed round" },
  wonByForfeit: { symbol: "+F", meaning: "opponent forfeited" },
  forfeited: { symbol: "−F", meaning: "forfeited" },
  ruling: { symbol: "*", meaning: "organizer's ruling" },
  voided: { symbol: "V", meaning: "voided or canceled game" },
  live: { symbol: "…", meaning: "game in progress" },
  unplayed: { symbol: "N", meaning: "game not played" },
};

/** One entrant's view of a pairing. */
export interface Cell {
  /** The entrant's points. Unset if no game has been decided. */
  points?: number;
  /** Set if the entrant has more, or fewer, points from the pairing than the opponent. */
  outcome?: "won" | "lost";
  /** The opponent, and their row number in the table. */
  opponent?: { player: Player; number: number };
  hasGames: boolean;
  symbols: string[];
  /** Everything that the cell shows, in words. */
  label: string;
}

export interface Row {
  /** The cells by column number, which is the round in a Swiss tournament, and otherwise the opponent's row number. */
  cells: Map<number, Cell>;
  /** The sum of the cells' points. */
  total: number;
}

/** Returns the pairings of each entrant, by player ID. */
export function byEntrant(pairings: Pairing[]): Map<string, Pairing[]> {
  const all = new Map<string, Pairing[]>();
  for (const pairing of pairings) {
    for (const { playerId } of pairing.entrants) {
      const own = all.get(playerId) ?? [];
      own.push(pairing);
      all.set(playerId, own);
    }
  }
  return all;
}

/** Returns the row of the entrant with `playerId`, given that entrant's pairings. */
export function rowOf(t: Tournament, playerId: string, pairings: Pairing[]): Row {
  const entrants = new Map(
    t.standings.map(({ player }, index) => [player?.id, player && { player, number: index + 1 }]),
  );
  const cells = new Map<number, Cell>();
  for (const pairing of pairings) {
    const opponentId = pairing.entrants.find((entrant) => entrant.playerId !== playerId)?.playerId;
    const opponent = entrants.get(opponentId);
    const column = isSwiss(t) ? pairing.round : opponent?.number;
    if (!column) continue; // The opponent's entry has moved to another player since the pairings were fetched.
    const isGames = pairing.kind === PairingKind.GAMES;
    cells.set(column, isGames ? gamesCell(t, playerId, pairing, opponent) : unpairedCell(t, pairing));
  }
  return { cells, total: [...cells.values()].reduce((sum, { points = 0 }) => sum + points, 0) };
}

function unpairedCell(t: Tournament, { kind, round, entrants }: Pairing): Cell {
  const points = entrants[0]?.points ?? 0;
  const { symbol, meaning } = kind === PairingKind.BYE ? marks.bye : marks.missed;
  const isReduced = kind === PairingKind.BYE && points < (t.settings?.gamesPerPairing ?? 0);
  const note = isReduced ? ", reduced because the round was cut short" : "";
  const label = `${formatCount(points, "point")} in round ${round}: ${meaning}${note}`;
  return { points, hasGames: false, symbols: [symbol], label };
}

function gamesCell(t: Tournament, playerId: string, pairing: Pairing, opponent: Cell["opponent"]): Cell {
  const own = pairing.entrants.find((entrant) => entrant.playerId === playerId);
  const other = pairing.entrants.find((entrant) => entrant !== own);
  const [points, otherPoints] = [own?.points ?? 0, other?.points ?? 0];
  const { scoredGameCount, unscoredGameCount, forfeitedGameCount, liveGameCount, rulingCount } = pairing;
  const decided = scoredGameCount + unscoredGameCount + forfeitedGameCount;
  // With an SPRT, the number of games is only an upper bound.
  const unplayed = hasSPRT(t) ? 0 : (t.settings?.gamesPerPairing ?? 0) - decided - liveGameCount;
  const forfeit = own?.forfeited ? marks.forfeited : marks.wonByForfeit;
  const notes = [
    { count: forfeitedGameCount, mark: forfeit, text: own?.forfeited ? "forfeited" : "forfeited by the opponent" },
    { count: rulingCount, mark: marks.ruling, text: "decided by the organizer's ruling" },
    { count: unscoredGameCount, mark: marks.voided, text: "voided or canceled" },
    { count: liveGameCount, mark: marks.live, text: "in progress" },
    // While a game is in progress, there is no need to say that the next one has not started.
    { count: liveGameCount ? 0 : unplayed, mark: marks.unplayed, text: hasEnded(t) ? "not played" : "not played yet" },
  ].filter(({ count }) => count > 0);
  const score = decided > 0 ? `${formatCount(points, "point")} from ${formatCount(decided, "game")}` : "No result";
  const summary = asText([score, " against ", opponent?.player ?? "another entrant"]);
  const cell: Cell = {
    points: decided > 0 ? points : undefined,
    opponent,
    hasGames: pairing.firstGameId !== "",
    symbols: notes.map(({ mark }) => mark.symbol),
    label: [summary, ...notes.map(({ count, text }) => `${formatCount(count, "game")} ${text}`)].join(", "),
  };
  if (points !== otherPoints) cell.outcome = points > otherPoints ? "won" : "lost";
  return cell;
}

/** Returns a string that changes when the tournament's pairings or names do, but not when an entrant connects. */
export function resultsVersion(t: Tournament): string {
  const entrants = t.standings.map((s) => [
    [s.player?.id, s.player?.name, s.gameId, s.withdrawn, s.paused],
    [s.points, s.tieBreak, s.wins, s.draws, s.losses, s.rulingCount],
  ]);
  return JSON.stringify([t.status, t.round, t.finishedGameCount, t.gameCount, entrants]);
}
