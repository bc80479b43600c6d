// Text that tells a player where they stand in a tournament, and what their choices would mean.

import { isOver } from "../game/rules";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import { type Standing, type Tournament, TournamentStatus } from "../gen/tictactoe/v1/tournament_pb";
import { awaitsRound, formatPoints, hasEnded, isBeforeStart, isFinishing, isSwiss, standingOf } from "./words";

const entryMoved = "Your entry has moved to another device, because your entry code was used there.";
const gameStays = "Your current game stays on the device where it started.";

const isLastRound = (t: Tournament): boolean => t.round >= (t.settings?.rounds ?? 0);

/** Reports whether a player's entry now belongs to another player, who has used the same entry code. */
export const hasMoved = (t: Tournament, playerId: string): boolean =>
  !standingOf(t, playerId) && t.standings.some(({ previousPlayerId }) => previousPlayerId === playerId);

/** Returns the ID of the game that a player has to play now. If an entry moves, its game stays with the old player. */
export const currentGameId = (t: Tournament, playerId: string): string | undefined =>
  t.standings.find(({ gameId, gamePlayerId }) => gameId && gamePlayerId === playerId)?.gameId;

/** Reports whether the player with `callerId` may pause an entrant. An entrant may always resume. */
export function mayPause(t: Tournament, callerId: string): boolean {
  const isOrganizerDeleted = !t.organizer?.name;
  if (hasEnded(t) || isFinishing(t) || isOrganizerDeleted) return false;
  return isSwiss(t) || callerId === t.organizer?.id;
}

/** Describes a player's situation. Returns "" if the player is not an entrant, unless their entry has moved. */
export function describeSituation(t: Tournament, playerId: string): string {
  if (hasMoved(t, playerId)) {
    return currentGameId(t, playerId) ? `${entryMoved} Finish your current game on this device.` : entryMoved;
  }
  const standing = standingOf(t, playerId);
  if (!standing) return "";
  if (standing.removed) return "The organizer has removed you from this tournament.";
  if (standing.withdrawn) return "You have left this tournament.";
  if (t.status === TournamentStatus.CANCELLED) return "The tournament was canceled.";
  if (hasEnded(t)) {
    return `You are ranked ${standing.rank} of ${t.standings.length}, with a score of ${formatPoints(standing.points)}.`;
  }
  if (standing.gameId) return describeGame(t, standing);
  if (isFinishing(t)) return "You have no more games, because the organizer is finishing the tournament early.";
  if (standing.paused) return `You are paused. ${describePause(t)}`;
  if (isBeforeStart(t)) return "Keep this page open. Each of your games will open automatically.";
  return isSwiss(t) ? describeSwissRound(t, standing) : describeRoundRobin(t, standing);
}

function describeGame(t: Tournament, { player, gamePlayerId, paused }: Standing): string {
  const isHere = gamePlayerId === player?.id;
  const game = isHere ? "Your game is in progress." : gameStays;
  if (isFinishing(t)) return `${game} The tournament is finishing early, so no more games will start.`;
  if (paused) return `${game} You are paused, so you will get no new ${isSwiss(t) ? "opponent" : "game"}.`;
  return isHere ? game : `${game} Any later games will start here.`;
}

const describePause = (t: Tournament): string =>
  isSwiss(t)
    ? "You will not be paired until you resume, and each round that you miss scores 0."
    : "Your remaining games wait until you resume.";

function describeWait(t: Tournament): string {
  if (awaitsRound(t)) return `Waiting for the organizer to start round ${t.nextRound}.`;
  if (t.waitingForPaused) return "Waiting for a paused entrant to resume.";
  return "If you have another game, it will open automatically.";
}

function describeSwissRound(t: Tournament, { hasBye, hasOpponent }: Standing): string {
  if (hasOpponent) return describeWait(t);
  const next = isLastRound(t) ? "No round is left." : `You will be paired from round ${t.round + 1}.`;
  if (!hasBye) return `You are not paired in round ${t.round}, and missed rounds score 0. ${next}`;
  return `You have a bye (no game) in round ${t.round}, which counts as a win. ${next}`;
}

function describeRoundRobin(t: Tournament, { hasOpponent, wins = 0, draws = 0, losses = 0 }: Standing): string {
  // Unless the rounds are started manually, they overlap, so there is no current round to sit out.
  const sitsOut = t.settings?.manualRounds && !hasOpponent && !awaitsRound(t);
  const now = sitsOut ? `You have no opponent in round ${t.round}.` : describeWait(t);
  return wins + draws + losses === 0 ? `You will play every other entrant. ${now}` : now;
}

/** Tells a player who is not an entrant what joining now would mean. */
export function describeJoining(t: Tournament): string {
  if (hasEnded(t)) return "The tournament is over.";
  if (!t.entriesOpen) {
    return t.hasRoster
      ? "Entries are closed, but your code can move your entry to this device."
      : "Entries are closed.";
  }
  if (isBeforeStart(t)) return t.hasRoster ? "You will play under your name on the organizer's roster." : "";
  if (!isSwiss(t)) return "The tournament has started, but a new entrant still plays every other entrant.";
  if (isLastRound(t)) return "The last round has started, so no round is left for a new entrant.";
  return `The tournament has started. A new entrant is paired from round ${t.round + 1}, and missed rounds score 0.`;
}

/** Explains what an entrant loses by leaving after the start, and suggests a pause if one is possible. */
export function describeLeaving(t: Tournament, playerId: string): string {
  const forfeits = isSwiss(t)
    ? "You will forfeit your unfinished games in this round, and you will not be paired again."
    : "You will forfeit any game that you are playing, and all of your remaining games.";
  const warning = `${forfeits} You cannot join again.`;
  if (standingOf(t, playerId)?.paused) return `${warning} To come back later, stay paused instead.`;
  if (mayPause(t, playerId)) return `${warning} To take a break, pause instead.`;
  if (mayPause(t, t.organizer?.id ?? "")) return `${warning} To take a break, ask the organizer to pause you instead.`;
  return warning;
}

/** Returns what a game's page must tell a player whose entry has moved between devices, or "". */
export function describeMove(t: Tournament, game: Game, playerId: string): string {
  const isSeated = game.x?.id === playerId || game.o?.id === playerId;
  if (isSeated) return isOver(game) && hasMoved(t, playerId) ? entryMoved : "";
  return !isOver(game) && standingOf(t, playerId)?.gameId === game.id ? `${gameStays} You can only watch it here.` : "";
}
