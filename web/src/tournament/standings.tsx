import type { SavedPlayer } from "../api/keyring";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { useCollapsibleList } from "../ui/collapsible";
import { Name } from "../ui/phrase";
import { useRemembered } from "../ui/remembered";
import { Link } from "../ui/route";
import { hadBye, hasEnded, hasSPRT, isGauntlet, isRunning, isSwiss } from "./state";
import { formatCount, formatElo, formatPoints, formatScore } from "./words";

/** A projector has room for three columns of 20 rows. */
const projectorRows = 60;

/** Returns the number of columns in which a wide window shows a list of entrants. */
function columnsFor(entrants: number): number {
  if (entrants <= 16) return 1;
  return entrants <= 40 ? 2 : 3;
}

export function Standings({ t, me }: { t: Tournament; me?: SavedPlayer }) {
  const [limit, expandButton] = useCollapsibleList("standings", t.standings.length, projectorRows);
  const [detailed, setDetailed] = useRemembered("standingsDetailed", false);
  const isMine = (s: Standing) => !!me && s.player?.id === me.id;
  const started = t.round > 0;
  const shown = t.standings.filter((s, index) => index < limit || isMine(s));
  const columns = detailed ? 1 : columnsFor(shown.length);
  const connected = t.standings.filter(({ present }) => present).length;
  const facts = [
    started && describeRanking(t),
    !hasEnded(t) && t.standings.length > 0 && `${connected} of ${t.standings.length} connected`,
  ];
  return (
    <section aria-label="Standings">
      <h2>
        {started ? "Standings" : "Entrants"} <small>{facts.filter(Boolean).join(" · ")}</small>
      </h2>
      {t.standings.length === 0 && <p class="quiet">Nobody has joined yet.</p>}
      <table class={columns > 1 ? "standings columns" : "standings"} style={{ "--columns": columns }}>
        {started && (
          <thead>
            {Array.from({ length: columns }, (_, column) => (
              <Headings key={column} t={t} repeated={column > 0} />
            ))}
          </thead>
        )}
        <tbody>
          {shown.map((s) => (
            <tr key={s.player?.id} class={isMine(s) ? "mine" : s.withdrawn ? "quiet" : undefined}>
              {started && <td class="rank">{s.rank}</td>}
              <th scope="row" class="name">
                <Entrant t={t} standing={s} />
              </th>
              {started && <Results t={t} standing={s} />}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="standings-notes">
        {columns > 1 && isRunning(t) && <span class="wide-only">▸ playing</span>}
        {t.standings.some(({ rulingCount }) => rulingCount > 0) && <span>* includes a ruling by the organizer</span>}
        {started && columnsFor(shown.length) > 1 && (
          <button type="button" class="link wide-only" onClick={() => setDetailed(!detailed)}>
            {detailed ? "Hide" : "Show"} W–D–L{showsElo(t) && " and Elo"}
          </button>
        )}
        {expandButton}
      </p>
    </section>
  );
}

/** A gauntlet is ranked by score, and an SPRT decides the result by itself. */
const showsTiebreak = (t: Tournament): boolean => !isGauntlet(t) && !hasSPRT(t);

function describeRanking(t: Tournament): string {
  if (showsTiebreak(t)) return `Tiebreak (TB): ${isSwiss(t) ? "Buchholz" : "Sonneborn-Berger"}`;
  return isGauntlet(t) ? "Ranked by score, which is the points per game" : "";
}

/** The Elo differences in the comparisons are more useful than ratings relative to the mean. */
const showsElo = (t: Tournament): boolean => t.comparisons.length === 0;

/** Text that has a short form for narrow columns. A screen reader always gets the long form. */
function Shortened({ long, short }: { long: string; short: string }) {
  return (
    <>
      <span class="long">{long}</span>
      <span class="short" role="img" aria-label={long}>
        {short}
      </span>
    </>
  );
}

/** The headings are `repeated` above each further column of a wide window. A screen reader needs them only once. */
function Headings({ t, repeated }: { t: Tournament; repeated: boolean }) {
  return (
    <tr class={repeated ? "repeated" : undefined} aria-hidden={repeated}>
      <th scope="col" class="rank">
        #
      </th>
      <th scope="col" class="name">
        Name
      </th>
      <th scope="col" class="score">
        <Shortened long="Points" short="Pts" />
      </th>
      {showsTiebreak(t) && (
        <th scope="col" class="tiebreak">
          <Shortened long="Tiebreak" short="TB" />
        </th>
      )}
      {isGauntlet(t) && (
        <th scope="col" class="percentage">
          Score
        </th>
      )}
      <th scope="col" class="record" title="Wins, draws and losses">
        W–D–L
      </th>
      {showsElo(t) && (
        <th scope="col" class="elo" title="Elo relative to the mean of all entrants">
          Elo vs mean
        </th>
      )}
    </tr>
  );
}

function describeState(t: Tournament, { removed, withdrawn, paused, hasBye }: Standing): string {
  if (withdrawn) return removed ? "removed" : "withdrawn";
  if (hasEnded(t)) return "";
  if (paused) return "paused";
  return hasBye ? "bye" : "";
}

function Entrant({ t, standing }: { t: Tournament; standing: Standing }) {
  const { player, present, withdrawn, gameId } = standing;
  const state = describeState(t, standing);
  return (
    <span class="entrant">
      {!hasEnded(t) && !withdrawn && (
        <i class={present ? "dot present" : "dot"} role="img" aria-label={present ? "connected" : "away"} />
      )}
      {player && <Name player={player} />} {state && <small>{state}</small>}{" "}
      {hadBye(standing) && !state && <small class="long">had a bye</small>}{" "}
      {/* The link keeps its space between games, so that the row does not wrap and unwrap. */}
      {isRunning(t) && !withdrawn && (
        <small class={gameId ? "playing" : "playing idle"}>
          <Link to={gameId}>
            <Shortened long="playing" short="▸" />
          </Link>
        </small>
      )}
    </span>
  );
}

function Results({ t, standing: s }: { t: Tournament; standing: Standing }) {
  return (
    <>
      <td class="score">
        <strong>{formatPoints(s.points)}</strong>
        {s.rulingCount > 0 && (
          <span class="ruled" role="img" aria-label={`includes ${formatCount(s.rulingCount, "ruling")}`}>
            *
          </span>
        )}
      </td>
      {showsTiebreak(t) && <td class="tiebreak">{formatPoints(s.tieBreak)}</td>}
      {isGauntlet(t) && <td class="percentage">{formatScore(s)}</td>}
      <td class="record">
        {s.wins}–{s.draws}–{s.losses}
      </td>
      {showsElo(t) && <td class="elo">{s.elo !== undefined && formatElo(s.elo)}</td>}
    </>
  );
}
