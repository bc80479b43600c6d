// The dialog that lists the games between two entrants.

import { useEffect, useRef, useState } from "preact/hooks";
import type { SavedPlayer } from "../api/keyring";
import { detail, headline } from "../game/words";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { PhraseText } from "../ui/phrase";
import { Link } from "../ui/route";
import { gamesBetween } from "./calls";
import { describeRuling } from "./outcome";
import { useRefreshed } from "./refresh";
import { resultsVersion } from "./results";
import { ChangeResult } from "./ruling";
import { standingOf } from "./state";

const gamesPerPage = 50;

interface Props {
  t: Tournament;
  playerId: string;
  opponentId: string;
  /** Set if the user is the organizer. */
  organizer?: SavedPlayer;
  onClose(): void;
}

export function PairingGames({ t, playerId, opponentId, organizer, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  // The page tokens that led to the current page, which is the last of them.
  const [tokens, setTokens] = useState([""]);
  const [rulingsMade, setRulingsMade] = useState(0);
  const pageToken = tokens.at(-1) ?? "";
  const { value: page, errorText } = useRefreshed(`${pageToken} ${rulingsMade}`, resultsVersion(t), async (signal) => {
    const request = { tournamentId: t.id, playerId, opponentId, pageSize: gamesPerPage, pageToken };
    const { games, nextPageToken } = await gamesBetween(request, signal);
    return { games, nextPageToken, firstNumber: (tokens.length - 1) * gamesPerPage + 1 };
  });
  const next = page?.nextPageToken !== pageToken && page?.nextPageToken;
  return (
    <dialog ref={dialog} class="pairing" closedby="any" onClose={onClose} aria-label="Games in this pairing">
      <form method="dialog" class="stack">
        <h2>
          <PhraseText phrase={[standingOf(t, playerId)?.player, " and ", standingOf(t, opponentId)?.player]} />
        </h2>
        {!page && !errorText && <p class="quiet">Loading the games…</p>}
        {page?.games.length === 0 && <p class="quiet">No game has started.</p>}
        <ol start={page?.firstNumber}>
          {page?.games.map(
            ({ game, ruling }) =>
              game && (
                <li key={game.id}>
                  <Link to={game.id}>
                    {ruling ? "As played: " : ""}
                    <PhraseText phrase={headline(game)} />
                  </Link>
                  <p class="quiet">
                    <PhraseText phrase={detail(game)} />
                  </p>
                  {organizer && (
                    <ChangeResult
                      tournamentId={t.id}
                      game={game}
                      ruling={ruling}
                      organizer={organizer}
                      onRuled={() => setRulingsMade((count) => count + 1)}
                    />
                  )}
                  <p role="status">
                    <PhraseText phrase={describeRuling(game, ruling)} />
                  </p>
                </li>
              ),
          )}
        </ol>
        {errorText && <p role="alert">{errorText}</p>}
        {(next || pageToken) && (
          <div class="pair">
            <button
              type="button"
              aria-disabled={!pageToken}
              onClick={() => pageToken && setTokens(tokens.slice(0, -1))}
            >
              Earlier games
            </button>
            <button type="button" aria-disabled={!next} onClick={() => next && setTokens([...tokens, next])}>
              Later games
            </button>
          </div>
        )}
        <button type="submit">Close</button>
      </form>
    </dialog>
  );
}
