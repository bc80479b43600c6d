import type { SavedPlayer } from "../api/keyring";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { Name } from "../ui/phrase";
import { useRemembered } from "../ui/remembered";
import { Link } from "../ui/route";
import { formatElo, formatPoints, hadBye, hasEnded, isSwiss } from "./words";

/** Collapses a long list to its first `collapsedCount` items. Returns the number to show, and the toggle button. */
export function useCollapsibleList(name: string, total: number, collapsedCount: number) {
  const [expanded, setExpanded] = useRemembered(`${name}Expanded`, false);
  const button = total > collapsedCount && (
    <button type="button" class="link" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
      {expanded ? `Show the first ${collapsedCount}` : `Show all ${total}`}
    </button>
  );
  return [expanded ? total : collapsedCount, button] as const;
}

export function Standings({ t, me }: { t: Tournament; me?: SavedPlayer }) {
  const [limit, button] = useCollapsibleList("standings", t.standings.length, 42);
  const isMine = (s: Standing) => !!me && s.player?.id === me.id;
  const started = t.round > 0;
  const connected = t.standings.filter(({ present }) => present).length;
  return (
    <section aria-label="Standings">
      <h2>
        {started ? "Standings" : "Entrants"}
        {!hasEnded(t) && t.standings.length > 0 && (
          <small>
            {connected} of {t.standings.length} connected
          </small>
        )}
      </h2>
      {t.standings.length === 0 && <p class="quiet">Nobody has joined yet.</p>}
      <table class="standings">
        {started && <Headings t={t} />}
        <tbody>
          {t.standings
            .filter((s, index) => index < limit || isMine(s))
            .map((s) => (
              <tr key={s.player?.id} class={isMine(s) ? "mine" : s.withdrawn ? "quiet" : undefined}>
                {started && <td>{s.rank}</td>}
                <th scope="row">
                  <Entrant t={t} standing={s} />
                </th>
                {started && <Results t={t} standing={s} />}
              </tr>
            ))}
        </tbody>
      </table>
      {button}
    </section>
  );
}

/**
 * A tournament has a comparison only if it has exactly two entrants. Each rating is then just half of their Elo
 * difference, so the page shows the comparison instead of the ratings.
 */
const showsElo = (t: Tournament): boolean => t.comparisons.length === 0;

function Headings({ t }: { t: Tournament }) {
  return (
    <thead>
      <tr>
        <th scope="col">#</th>
        <th scope="col">Name</th>
        <th scope="col">Points</th>
        <th scope="col" title="Wins, draws and losses">
          W–D–L
        </th>
        <th scope="col" class="extra">
          <abbr title={isSwiss(t) ? "Buchholz score" : "Sonneborn-Berger score"}>Tiebreak</abbr>
        </th>
        {showsElo(t) && (
          <th scope="col" class="extra" title="Elo relative to the mean of all entrants">
            Elo vs mean
          </th>
        )}
      </tr>
    </thead>
  );
}

function Entrant({ t, standing }: { t: Tournament; standing: Standing }) {
  const { player, present, withdrawn, gameId } = standing;
  return (
    <span class="entrant">
      {!hasEnded(t) && !withdrawn && (
        <i class={present ? "dot present" : "dot"} role="img" aria-label={present ? "connected" : "away"} />
      )}
      {player && <Name player={player} />}
      {hadBye(standing) && <small>had a bye</small>}
      {withdrawn && <small>withdrawn</small>}
      {gameId && (
        <small>
          <Link to={gameId}>playing</Link>
        </small>
      )}
    </span>
  );
}

function Results({ t, standing: s }: { t: Tournament; standing: Standing }) {
  return (
    <>
      <td>
        <strong>{formatPoints(s.points)}</strong>
      </td>
      <td>
        {s.wins}–{s.draws}–{s.losses}
      </td>
      <td class="extra">{s.tieBreak}</td>
      {showsElo(t) && <td class="extra">{s.elo !== undefined && formatElo(s.elo)}</td>}
    </>
  );
}
