// The header of every screen. It has a fixed place for a banner, so that a banner never moves or covers anything.

import { useEffect } from "preact/hooks";
import { type CallState, connectionState } from "../api/connection";
import { useIdentity } from "../api/keyring";
import { isLocalRun } from "../api/server";
import { isTimed } from "../game/clock";
import { useDueGames, useIsGameOpen } from "../game/ownGames";
import { opposite, playerOf } from "../game/rules";
import { PhraseText } from "../ui/phrase";
import { Link } from "../ui/route";
import { announceTurn } from "../ui/sound";

const wordmark = (
  <>
    tic<i>tac</i>toe
  </>
);

export function Header() {
  const identity = useIdentity();
  if (isLocalRun) return <RunHeader />;
  return (
    <header>
      <Link to="" class="wordmark">
        {wordmark}
      </Link>
      <Banner />
      <Link to="me" class={`me ${identity.state}`}>
        {identity.state === "signedOut" ? "Use player key" : <bdi>{identity.player.name}</bdi>}
      </Link>
    </header>
  );
}

/** The header of a local run has no links, because its server is only for watching. */
function RunHeader() {
  return (
    <header>
      <span class="wordmark">{wordmark}</span>
      <Banner />
    </header>
  );
}

const stateLabels: Record<CallState, string> = {
  slow: "Slow connection…",
  network: isLocalRun ? "The run has stopped" : "Reconnecting…",
  database: "Server unavailable…",
  rateLimit: "Server busy…",
};

function Banner() {
  const state = connectionState.use();
  const timed = useDueGames()?.filter(isTimed) ?? [];
  useEffect(() => timed.forEach(announceTurn));
  const [game] = timed;
  const isGameOpen = useIsGameOpen();
  const problem = state === "slow" && game ? undefined : state;
  return (
    <div class="banner" role="status">
      {problem && <p>{stateLabels[problem]}</p>}
      {!problem && game && (
        <Link to={game.id}>
          <strong>Your move</strong>{" "}
          <small>
            <PhraseText phrase={isGameOpen ? ["in another game"] : ["against ", playerOf(game, opposite(game.turn))]} />
          </small>
        </Link>
      )}
    </div>
  );
}
