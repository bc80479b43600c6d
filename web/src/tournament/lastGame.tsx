import { callInBackground } from "../api/server";
import type { Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { useRemembered } from "../ui/remembered";
import { tournaments } from "./calls";
import { describeLastGame } from "./outcome";
import { useRefreshed } from "./refresh";
import { resultsVersion } from "./results";

/** The result of the game from which the user has just returned. A ruling on that game replaces `notice`. */
export function LastGame({ t, notice }: { t: Tournament; notice: string }) {
  const [last] = useRemembered<{ gameId: string; side: Mark } | null>("lastGame", null);
  const hasRulings = t.standings.some(({ rulingCount }) => rulingCount > 0);
  const { value: ruled } = useRefreshed(hasRulings, resultsVersion(t), async (signal) => {
    if (!last || !hasRulings) return undefined;
    const request = { tournamentId: t.id, gameId: last.gameId };
    const { games } = await callInBackground(signal, (options) => tournaments.listTournamentGames(request, options));
    const [found] = games;
    return found?.game && describeLastGame(found.game, last.side, found.ruling);
  });
  return <p role="status">{ruled ?? notice}</p>;
}
