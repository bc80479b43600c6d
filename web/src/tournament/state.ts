// Helpers for reading the state of a tournament.

import type { SavedPlayer } from "../api/keyring";
import type { Player } from "../gen/tictactoe/v1/tictactoe_pb";
import {
  EarlyFinish,
  type Place,
  type Standing,
  type Tournament,
  TournamentFormat,
  TournamentStatus,
} from "../gen/tictactoe/v1/tournament_pb";

export const isBeforeStart = (t: Tournament): boolean => t.status === TournamentStatus.OPEN;
export const isRunning = (t: Tournament): boolean => t.status === TournamentStatus.RUNNING;
export const hasEnded = (t: Tournament): boolean => !isBeforeStart(t) && !isRunning(t);
/** Reports whether the organizer or an SPRT has ended the tournament, and its last games are still being played. */
export const isFinishing = (t: Tournament): boolean => isRunning(t) && t.earlyFinish !== EarlyFinish.UNSPECIFIED;
export const isSwiss = (t: Tournament): boolean => t.settings?.format === TournamentFormat.SWISS;
export const isGauntlet = (t: Tournament): boolean => t.settings?.format === TournamentFormat.GAUNTLET;
export const isLadder = (t: Tournament): boolean => t.settings?.format === TournamentFormat.LADDER;
export const hasSPRT = (t: Tournament): boolean => !!t.settings?.sprt;

export const standingOf = (t: Tournament, playerId?: string): Standing | undefined =>
  t.standings.find(({ player }) => player?.id === playerId);

/** Returns the entrant from whose point of view the comparisons are made. In a gauntlet, they play every game. */
export const firstEntrant = (t: Tournament): Player | undefined => standingOf(t, t.comparisons[0]?.playerId)?.player;

/** Returns an entrant's ID on the roster, or "". Only the organizer receives the roster. */
export const externalIdOf = (t: Tournament, playerId: string): string =>
  t.roster.find((place) => place.playerId === playerId)?.externalId ?? "";

/** Reports whether the tournament is waiting for its organizer to start the next round. */
export const awaitsRound = (t: Tournament): boolean => isRunning(t) && t.nextRound > 0;

export const pausedEntrants = (t: Tournament): Player[] =>
  t.standings.flatMap(({ player, paused, withdrawn }) => (player && paused && !withdrawn ? player : []));

export const hadBye = ({ points = 0, wins = 0, draws = 0 }: Standing): boolean => points > wins + draws / 2;

/** Returns the number of games in a standing or a comparison. */
export const countGames = ({ wins = 0, draws = 0, losses = 0 }): number => wins + draws + losses;

/** Returns the player if they are the tournament's organizer. */
export const asOrganizer = (t: Tournament, me?: SavedPlayer): SavedPlayer | undefined =>
  me?.id === t.organizer?.id ? me : undefined;

/** Returns the roster without the entries of deleted players, whose names have been erased. */
export const namedPlaces = (t: Tournament): Place[] => t.roster.filter(({ name }) => name);
