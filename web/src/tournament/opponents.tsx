// The results of a gauntlet's first entrant against each opponent. They replace the cross-table, which would be almost
// empty.

import { useCurrentPlayer } from "../api/keyring";
import type { Comparison, Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { asText } from "../lib/phrase";
import { PhraseText } from "../ui/phrase";
import { useRemembered } from "../ui/remembered";
import { PairingGames } from "./pairingGames";
import { asOrganizer, firstEntrant, standingOf } from "./state";
import { formatElo, formatPercent, formatScore } from "./words";

/** If `canOpen` is true, each result opens a list of its games. */
export function Opponents({ t, canOpen }: { t: Tournament; canOpen: boolean }) {
  const me = useCurrentPlayer();
  const first = firstEntrant(t);
  // Back from a game returns to the list of games that it was opened from.
  const [openedId, setOpenedId] = useRemembered("opponentOpened", "");
  return (
    <section aria-label="Opponents">
      <h2>
        <span>
          <PhraseText phrase={[first, " against each opponent"]} />
        </span>
      </h2>
      <table class="figures opponents">
        <thead>
          <tr>
            <th scope="col">Opponent</th>
            <th scope="col" title="Wins, draws and losses">
              W–D–L
            </th>
            <th scope="col">Score</th>
            <th scope="col">
              Elo <span class="long">difference</span>
            </th>
            <th scope="col">LOS</th>
          </tr>
        </thead>
        <tbody>
          {t.comparisons.map((comparison) => (
            <Row key={comparison.opponentId} t={t} comparison={comparison} onOpen={canOpen ? setOpenedId : undefined} />
          ))}
        </tbody>
      </table>
      <p class="standings-notes">
        Elo margins are for 95% confidence. LOS is the likelihood of superiority.
        {!!t.forfeitedGameCount && " Forfeits are not counted."}
      </p>
      {first && canOpen && openedId && (
        <PairingGames
          t={t}
          playerId={first.id}
          opponentId={openedId}
          organizer={asOrganizer(t, me)}
          onClose={() => setOpenedId("")}
        />
      )}
    </section>
  );
}

function Row({ t, comparison, onOpen }: { t: Tournament; comparison: Comparison; onOpen?(opponentId: string): void }) {
  const { opponentId, wins, draws, losses, elo, eloMargin = 0, los } = comparison;
  const opponent = standingOf(t, opponentId)?.player;
  const record = `${wins}–${draws}–${losses}`;
  const label = asText([`${wins} won, ${draws} drawn, ${losses} lost against `, opponent]);
  return (
    <tr>
      <th scope="row">
        <PhraseText phrase={[opponent]} />
      </th>
      <td>
        {onOpen ? (
          <button
            type="button"
            class="link"
            aria-label={label}
            aria-haspopup="dialog"
            onClick={() => onOpen(opponentId)}
          >
            {record}
          </button>
        ) : (
          record
        )}
      </td>
      <td>{formatScore(comparison)}</td>
      <td>
        {elo !== undefined && <strong>{formatElo(elo)} </strong>}
        <small>{elo === undefined ? "no estimate" : `±${Math.round(eloMargin)}`}</small>
      </td>
      <td>{los === undefined ? "–" : formatPercent(los)}</td>
    </tr>
  );
}
