// Text that tells a player where they stand in a tournament, and what their choices would mean.

import { isOver } from "../game/rules";
import type { Game } from "../gen/tictactoe/v1/tictactoe_pb";
import {
  EarlyFinish,
  type Pairing,
  type Standing,
  type Tournament,
  TournamentStatus,
} from "../gen/tictactoe/v1/tournament_pb";
import { asText } from "../lib/phrase";
import {
  awaitsRound,
  countGames,
  firstEntrant,
  hasEnded,
  isBeforeStart,
  isFinishing,
  isGauntlet,
  isSwiss,
  pausedEntrants,
  standingOf,
} from "./state";
import { formatCount, formatPoints, formatScore } from "./words";

const entryMoved = "Your entry has moved to another device, because your entry code was used there.";
const gameStays = "Your current game stays on the device where it started.";

const codeMoves = "If your code is already in use, your entry moves to this device";

const isLastSwissRound = (t: Tournament): boolean => isSwiss(t) && t.round > 0 && t.round >= (t.settings?.rounds ?? 0);

function hasGamesToStart(t: Tournament, pairing: Pairing): boolean {
  const { scoredGameCount, unscoredGameCount, forfeitedGameCount, liveGameCount } = pairing;
  return scoredGameCount + unscoredGameCount + forfeitedGameCount + liveGameCount < (t.settings?.gamesPerPairing ?? 0);
}

/** Tells a player what they can do if the device with their current game no longer works. */
const suggestRuling = (t: Tournament): string =>
  t.organizer?.name ? " If you cannot finish it, the organizer can change its result." : "";

export const describeEarlyFinish = (t: Tournament): string =>
  isFinishing(t) ? "The tournament is finishing early, so no more games will start." : "";

/** Reports whether a player's entry now belongs to another player, who has used the same entry code. */
export const hasMoved = (t: Tournament, playerId: string): boolean =>
  !standingOf(t, playerId) && t.standings.some(({ previousPlayerId }) => previousPlayerId === playerId);

/** Returns the ID of the game that a player has to play now. If an entry moves, its game stays with the old player. */
export const currentGameId = (t: Tournament, playerId: string): string | undefined =>
  t.standings.find(({ gameId, gamePlayerId }) => gameId && gamePlayerId === playerId)?.gameId;

/** Reports whether the player with `callerId` may pause an entrant. An entrant may always resume. */
export function mayPause(t: Tournament, callerId: string): boolean {
  const isOrganizerDeleted = !t.organizer?.name;
  if (hasEnded(t) || isFinishing(t) || isLastSwissRound(t) || isOrganizerDeleted) return false;
  return isSwiss(t) || callerId === t.organizer?.id;
}

/**
 * Describes a player's situation. Returns "" if the player is not an entrant, unless their entry has moved. The text is
 * more specific if the player's own `pairings` are given.
 */
export function describeSituation(t: Tournament, playerId: string, pairings: Pairing[] = []): string {
  if (hasMoved(t, playerId)) {
    return currentGameId(t, playerId) ? `${entryMoved} Finish your current game on this device.` : entryMoved;
  }
  const standing = standingOf(t, playerId);
  if (!standing) return "";
  if (standing.removed) return "The organizer has removed you from this tournament.";
  if (standing.withdrawn) return "You have left this tournament.";
  if (t.status === TournamentStatus.CANCELLED) return "The tournament was canceled.";
  if (hasEnded(t)) {
    return `You are ranked ${standing.rank} of ${t.standings.length}, with a score of ${rankingScore(t, standing)}.`;
  }
  if (standing.gameId) return describeGame(t, standing);
  if (t.earlyFinish === EarlyFinish.BY_SPRT) return "You have no more games, because the SPRT has reached a decision.";
  if (isFinishing(t)) return "You have no more games, because the organizer is finishing the tournament early.";
  if (standing.paused) {
    return `You are paused. ${isLastSwissRound(t) ? describeSwissRound(t, standing, pairings) : describePause(t)}`;
  }
  if (isBeforeStart(t)) return "Keep this page open. Each of your games will open automatically.";
  return isSwiss(t) ? describeSwissRound(t, standing, pairings) : describeFixedPairings(t, standing, pairings);
}

/** Returns the figure by which an entrant is ranked: a percentage in a gauntlet, and otherwise the points. */
function rankingScore(t: Tournament, standing: Standing): string {
  return isGauntlet(t) && countGames(standing) > 0 ? formatScore(standing) : formatPoints(standing.points);
}

/** Names the opponents of an entrant in a round robin or a gauntlet. Without `playerId`, it is a new entrant. */
function describeOpponents(t: Tournament, playerId?: string): string {
  const first = firstEntrant(t);
  return isGauntlet(t) && first && first.id !== playerId ? asText([first]) : "every other entrant";
}

function describeGame(t: Tournament, { player, gamePlayerId, paused }: Standing): string {
  const isHere = gamePlayerId === player?.id;
  const game = isHere ? "Your game is in progress." : `${gameStays}${suggestRuling(t)}`;
  if (isFinishing(t)) return `${game} ${describeEarlyFinish(t)}`;
  if (paused) return `${game} You are paused, so you will get no new ${isSwiss(t) ? "opponent" : "game"}.`;
  return isHere ? game : `${game} Later games start here.`;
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

function describeSwissRound(t: Tournament, { hasBye, hasOpponent }: Standing, pairings: Pairing[]): string {
  if (hasOpponent) return describeSwissWait(t, pairings);
  const next = isLastSwissRound(t) ? "This is the last round." : `You will be paired from round ${t.round + 1}.`;
  if (!hasBye) return `You are not paired in round ${t.round}, and missed rounds score 0. ${next}`;
  const points = formatCount(t.settings?.gamesPerPairing ?? 0, "point");
  return `You have a bye (no game) in round ${t.round}, which scores ${points}. ${next}`;
}

function describeSwissWait(t: Tournament, pairings: Pairing[]): string {
  const current = pairings.find(({ round }) => round === t.round);
  const isRoundOver = awaitsRound(t) || t.waitingForPaused;
  if (isRoundOver || !current || hasGamesToStart(t, current)) return describeWait(t);
  if (isLastSwissRound(t)) return "You have no more games. The tournament finishes when the other games end.";
  const start =
    t.settings?.manualRounds && t.organizer?.name ? "The organizer starts the next round" : "The next round starts";
  return `You have no more games in round ${t.round}. ${start} after the other games end.`;
}

/** Describes the situation in a round robin or a gauntlet, whose pairings are known in advance. */
function describeFixedPairings(t: Tournament, standing: Standing, pairings: Pairing[]): string {
  // Unless the rounds are started manually, they overlap, so there is no current round to sit out.
  const sitsOut = t.settings?.manualRounds && !standing.hasOpponent && !awaitsRound(t) && !t.waitingForPaused;
  const now = sitsOut ? `You have no opponent in round ${t.round}.` : describeWait(t);
  const delayed = describeDelayedGame(t, pairings);
  if (delayed) return t.waitingForPaused || sitsOut ? delayed : `${now} ${delayed}`;
  return countGames(standing) === 0 ? `You will play ${describeOpponents(t, standing.player?.id)}. ${now}` : now;
}

/** Warns of a game that a pause has held up, because it can start at any time. Returns "" if there is none. */
function describeDelayedGame(t: Tournament, pairings: Pairing[]): string {
  const waiting = pairings.filter((pairing) => hasGamesToStart(t, pairing));
  const paused = new Set(pausedEntrants(t).map(({ id }) => id));
  const isHeldUp = ({ entrants }: Pairing) => entrants.some(({ playerId }) => paused.has(playerId));
  // An entrant who has resumed might have to play someone else first.
  const isOverdue = (pairing: Pairing) => pairing.round < (t.nextRound || t.round) && !isHeldUp(pairing);
  if (t.settings?.manualRounds && waiting.some(isOverdue))
    return "You have a delayed game, which can open at any time.";
  return waiting.some(isHeldUp) ? "Your game against a paused entrant will open here after they resume." : "";
}

/** Tells a player who is not an entrant what joining now would mean. */
export function describeJoining(t: Tournament): string {
  if (hasEnded(t)) return "The tournament is over.";
  if (isBeforeStart(t) && t.entriesOpen) {
    return t.hasRoster ? `You will play under your name on the organizer's roster. ${codeMoves}.` : "";
  }
  const late = describeLateEntry(t);
  if (t.hasRoster) return `${late} ${codeMoves}, but a game in progress stays where it is.`;
  return t.entriesOpen ? `The tournament has started. ${late}` : late;
}

function describeLateEntry(t: Tournament): string {
  if (!t.entriesOpen) return "Entries are closed.";
  if (!isSwiss(t)) return `A new entrant still plays ${describeOpponents(t)}.`;
  if (isLastSwissRound(t)) return "This is the last round, so a new entrant gets no game.";
  return `A new entrant is paired from round ${t.round + 1}, and missed rounds score 0.`;
}

/** Explains what an entrant loses by leaving after the start, and suggests a pause if one is possible. */
export function describeLeaving(t: Tournament, playerId: string): string {
  const forfeits = isSwiss(t)
    ? "You will forfeit your unfinished games in this round, and you will not be paired again."
    : "You will forfeit any game that you are playing, and all of your remaining games.";
  const warning = `${forfeits} You cannot join again.`;
  if (isLastSwissRound(t)) return warning;
  if (standingOf(t, playerId)?.paused) return `${warning} To come back later, stay paused instead.`;
  if (mayPause(t, playerId)) return `${warning} To take a break, pause instead.`;
  if (mayPause(t, t.organizer?.id ?? "")) return `${warning} To take a break, ask the organizer to pause you instead.`;
  return warning;
}

/** Returns what a game's page must tell a player whose entry has moved between devices, or "". */
export function describeMovedEntry(t: Tournament, game: Game, playerId: string): string {
  const isSeated = game.x?.id === playerId || game.o?.id === playerId;
  if (isSeated) return isOver(game) && hasMoved(t, playerId) ? entryMoved : "";
  const isOwnGame = !isOver(game) && standingOf(t, playerId)?.gameId === game.id;
  return isOwnGame ? `${gameStays} You can only watch it here.${suggestRuling(t)}` : "";
}
