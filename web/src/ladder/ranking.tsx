import type { SavedPlayer } from "../api/keyring";
import type { Standing, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { hasEnded } from "../tournament/state";
import { formatCount } from "../tournament/words";
import { useCollapsibleList } from "../ui/collapsible";
import { Name } from "../ui/phrase";
import { isPlainClick, Link } from "../ui/route";
import { isTabReady } from "./presence";
import { entrantLink } from "./selection";
import { describeOwnState, describeState, formatRating, provisionalNote } from "./words";

const collapsedRows = 50;

interface Props {
  t: Tournament;
  me?: SavedPlayer;
  selected?: Standing;
  onSelect(playerId: string): void;
}

export function Ranking({ t, me, selected, onSelect }: Props) {
  const [limit, expandButton] = useCollapsibleList("ranking", t.standings.length, collapsedRows);
  const isAlwaysShown = (s: Standing) => s === selected || s.player?.id === me?.id || !!s.player?.computer;
  const shown = t.standings.filter((s, index) => index < limit || isAlwaysShown(s));
  const connected = t.standings.filter(({ present, withdrawn }) => present && !withdrawn).length;
  return (
    <section aria-label="Ranking">
      <h2>
        Ranking{" "}
        <small>
          {formatCount(t.standings.length, "entrant")}
          {!hasEnded(t) && `, ${connected} connected`}
        </small>
      </h2>
      {t.standings.length === 0 ? (
        <p class="quiet">Nobody has joined yet.</p>
      ) : (
        <table class="standings ranking">
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col" class="name">
                Name
              </th>
              <th scope="col" class="rating">
                Rating
              </th>
              <th scope="col" class="record" title="Wins, draws and losses">
                W–D–L
              </th>
              {!hasEnded(t) && (
                <th scope="col" class="state">
                  State
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {shown.map((s) => (
              <Row key={s.player?.id} t={t} standing={s} me={me} selected={selected} onSelect={onSelect} />
            ))}
          </tbody>
        </table>
      )}
      <p class="standings-notes">
        {t.standings.length > 0 && <span>Choose a name to see that entrant's rating chart and games.</span>}
        {shown.some(({ provisional }) => provisional) && <span>{provisionalNote}</span>}
        {expandButton}
      </p>
    </section>
  );
}

function Row({ t, standing: s, me, selected, onSelect }: Props & { standing: Standing }) {
  const playerId = s.player?.id ?? "";
  const isMine = playerId === me?.id;
  const state = isMine ? describeOwnState(t, s, isTabReady(t.id, me)) : describeState(t, s);
  function select(event: MouseEvent): void {
    if (!isPlainClick(event)) return;
    event.preventDefault();
    onSelect(playerId);
  }
  return (
    <tr class={isMine ? "mine" : s.withdrawn ? "quiet" : undefined}>
      <td>{s.rank}</td>
      <th scope="row" class="name">
        <a href={entrantLink(t.id, playerId)} aria-current={s === selected} onClick={select}>
          {s.player && <Name player={s.player} />}
        </a>
        {hasEnded(t) && state && <small> {state}</small>}
      </th>
      <td class={s.provisional ? "rating provisional" : "rating"}>{formatRating(s)}</td>
      <td class="record">
        {s.wins}–{s.draws}–{s.losses}
      </td>
      {!hasEnded(t) && <td class="state">{state === "playing" ? <Link to={s.gameId}>{state}</Link> : state}</td>}
    </tr>
  );
}
