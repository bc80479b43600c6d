"""Playing in a tournament or a ladder."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable

from tictactoe._console import say, warn
from tictactoe._errors import BotError, CallError
from tictactoe._interrupt import first_interrupt
from tictactoe._options import Options
from tictactoe._results import count
from tictactoe._server import Server
from tictactoe._session import Session
from tictactoe.v1 import tournament_pb2 as pb

_RESULT_DELAY = 1.2  # A result reaches the standings within a second.
_REFRESH_INTERVAL = 60  # The organizer can pause an entrant at any time, and the stream does not report that.
_QUIET_PERIOD = 5  # After this many seconds without a game, the bot explains the wait.

_NAME_ADVICE = """\
If that entrant is you, run the bot in the directory that has its .token file.
Otherwise choose a name of your own, for example with --name "Ada Lovelace"."""


class _NoEntryError(BotError):
    """The player no longer takes part in the tournament."""


def is_tournament(server: Server, tournament_id: str) -> bool:
    """Return whether an ID belongs to a tournament."""
    try:
        server.call(pb.GetTournamentRequest(tournament_id=tournament_id), pb.GetTournamentResponse)
    except CallError as error:
        if error.reason == "TOURNAMENT_NOT_FOUND":
            return False
        raise
    return True


def play_tournament(session: Session, options: Options) -> None:
    """Join a tournament, and play until it ends or the user presses Ctrl-C."""
    entry = _Entry(session, options.address.id)
    tournament = entry.join(options.address.entry_code)
    with first_interrupt() as interrupted:
        try:
            if tournament.settings.format == pb.TOURNAMENT_FORMAT_LADDER:
                _play_ladder(session, entry, tournament, interrupted)
            else:
                _play_rounds(session, entry, tournament, interrupted)
        except _NoEntryError:
            session.finish()  # When an entry moves, the games in progress stay with the previous player.
            raise


def _play_rounds(session: Session, entry: _Entry, tournament: pb.Tournament, interrupted: Callable[[], bool]) -> None:
    entry.report_waiting(tournament)
    say("playing until there are no more games")
    while not session.is_idle and not interrupted():
        session.poll()
    if session.is_idle:
        entry.report_end()
    else:
        warn("The tournament continues. Start the bot again soon, or it will lose its next games on time.")
        session.finish()


def _play_ladder(session: Session, entry: _Entry, ladder: pb.Tournament, interrupted: Callable[[], bool]) -> None:
    if ladder.status in (pb.TOURNAMENT_STATUS_OPEN, pb.TOURNAMENT_STATUS_RUNNING):
        ladder = entry.set_paused(False)
    entry.report_waiting(ladder)
    say("playing until the ladder ends or you press Ctrl-C")
    _follow_ladder(session, entry, interrupted)
    if session.is_idle:
        entry.report_rating(entry.fetch())
        entry.report_end()
    elif not session.is_offline:  # The server does not pair an entrant who is not connected.
        # If this is rejected, the ladder is over or the player is no longer in it, so no game will start either.
        with contextlib.suppress(CallError):
            entry.set_paused(True)
        if session.finish():
            time.sleep(_RESULT_DELAY)
        entry.report_rating(entry.fetch())


def _follow_ladder(session: Session, entry: _Entry, interrupted: Callable[[], bool]) -> None:
    """Play until the ladder ends or Ctrl-C. Print the rating after games, and say why the bot has no game."""
    has_played = False
    last_refresh = time.monotonic()
    settled = last_refresh  # From this time on, the standings include all of the bot's results.
    last_busy = last_refresh
    while not session.is_idle and not interrupted():
        results = session.poll()
        now = time.monotonic()
        if results:
            has_played = True
            settled = now + _RESULT_DELAY
        if results or session.has_games:
            last_busy = now
        quiet_from = last_busy + _QUIET_PERIOD
        interval = _RESULT_DELAY if last_refresh < settled else _REFRESH_INTERVAL
        if now >= last_refresh + interval or last_refresh < quiet_from <= now:
            last_refresh = now
            ladder = entry.fetch()
            if has_played:
                entry.report_rating(ladder)
            entry.report_waiting(ladder)
            if now >= quiet_from:
                entry.report_no_game(ladder)


def _describe_interval(seconds: float) -> str:
    """Return words that can follow "every", such as "minute" or "90 seconds"."""
    for unit, length in ("hour", 3600), ("minute", 60), ("second", 1):
        if seconds % length == 0:
            return count(int(seconds // length), unit, f"{unit}s").removeprefix("1 ")
    return f"{seconds:g} seconds"


class _Entry:
    """The bot's entry in one tournament."""

    def __init__(self, session: Session, tournament_id: str) -> None:
        self._server = session.server
        self._player_id = session.player.id
        self._id = tournament_id
        self._last_rating = ""
        self._last_notice = ""
        self._explained_waits: set[str] = set()

    def join(self, entry_code: str) -> pb.Tournament:
        """Join the tournament, which changes nothing if the player has joined it before."""
        request = pb.JoinTournamentRequest(tournament_id=self._id, entry_code=entry_code)
        try:
            tournament = self._server.call(request, pb.JoinTournamentResponse).tournament
        except CallError as error:
            if error.reason == "NAME_TAKEN":
                raise BotError(f"{error}\n{_NAME_ADVICE}") from None
            if error.reason == "INVALID_ENTRY_CODE" and not entry_code:
                raise BotError(f"{error}\nPass your entry code with --code, or use your personal link.") from None
            raise
        name = self._standing(tournament).player.name
        say(f"Entered {tournament.name} as {name}: {self._server.link(tournament.id, 'tournament show')}")
        return tournament

    def fetch(self) -> pb.Tournament:
        """Return the tournament's current state."""
        return self._server.call(pb.GetTournamentRequest(tournament_id=self._id), pb.GetTournamentResponse).tournament

    def set_paused(self, paused: bool) -> pb.Tournament:
        """Pause or resume the entrant. A paused entrant gets no new games."""
        request = pb.PauseEntrantRequest(tournament_id=self._id, paused=paused)
        return self._server.call(request, pb.PauseEntrantResponse).tournament

    def report_rating(self, ladder: pb.Tournament) -> None:
        """Print the rating and the rank, unless they are the same as the last time."""
        standing = self._standing(ladder)
        provisional = " (provisional)" if standing.provisional else ""
        rating = f"Rating {standing.rating:.0f}{provisional}, rank {standing.rank} of {len(ladder.standings)}"
        if rating != self._last_rating:
            say(rating)
        self._last_rating = rating

    def report_waiting(self, tournament: pb.Tournament) -> None:
        """If the bot cannot get new games, say why. The same reason is not repeated."""
        standing = self._standing(tournament)
        notice = ""
        if standing.paused_for_timeouts:
            notice = "The ladder has paused this bot after three timeouts in a row. Restart the bot to resume."
        elif standing.paused:
            notice = "This entrant is paused, and gets no new games until it is resumed."
        elif tournament.status == pb.TOURNAMENT_STATUS_OPEN:
            notice = "The tournament has not started. Games begin when the organizer starts it."
        if notice and notice != self._last_notice:
            say(notice)
        self._last_notice = notice

    def report_no_game(self, ladder: pb.Tournament) -> None:
        """If a running ladder has not paired the bot, say why. Each reason is given only once."""
        standing = self._standing(ladder)
        if ladder.status != pb.TOURNAMENT_STATUS_RUNNING or standing.paused or standing.game_id:
            return
        others = [other for other in ladder.standings if other.player.id != self._player_id]
        if any(other.present and not other.paused and not other.withdrawn for other in others):
            interval = _describe_interval(ladder.settings.pairing_interval.ToNanoseconds() / 1e9)
            reason = f"After ten quick pairings, this ladder pairs each entrant about once every {interval}."
        else:
            reason = "No opponent is connected."
        if reason not in self._explained_waits:
            self._explained_waits.add(reason)
            say(f"Waiting for a game. {reason}")

    def report_end(self) -> None:
        """Say that the games are over. Raise BotError if that is because the player no longer takes part."""
        self._standing(self.fetch())
        say("done: there are no more games to play")

    def _standing(self, tournament: pb.Tournament) -> pb.Standing:
        """Return the player's standing. Raise BotError if the player no longer takes part."""
        for standing in tournament.standings:
            if standing.player.id != self._player_id:
                continue
            if standing.removed:
                raise _NoEntryError("the organizer has removed you from this tournament")
            if standing.withdrawn:
                raise _NoEntryError("you have left this tournament")
            return standing
        raise _NoEntryError("you are not an entrant: you left or were removed, or your entry code was used elsewhere")
