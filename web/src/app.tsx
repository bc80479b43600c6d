import { render } from "preact";
import { useState } from "preact/hooks";
import { verifyCurrentPlayer } from "./api/players";
import { refreshInfo } from "./api/server";
import { pollOwnGames } from "./game/ownGames";
import { GamePage } from "./game/page";
import { Home } from "./home/page";
import { MePage } from "./me/page";
import { RecordPage } from "./record/page";
import { Header } from "./shell/header";
import { RevokedKey } from "./shell/revoked";
import { CreateTournament } from "./tournament/create";
import { TournamentPage } from "./tournament/page";
import { ignoreStrayClicks } from "./ui/doubleClick";
import { useTask } from "./ui/hooks";
import { type Route, route } from "./ui/route";

function App() {
  const current = route.use();
  const [isReady, setIsReady] = useState(false);
  useTask(current.entry, async (signal) => {
    try {
      await refreshInfo(signal);
      await verifyCurrentPlayer(signal);
    } finally {
      if (!signal.aborted) setIsReady(true);
    }
    await pollOwnGames(signal);
  });
  return (
    <>
      <Header />
      <RevokedKey onPlayerPage={current.page === "me"} />
      <Screen key={current.entry} route={current} isReady={isReady} />
    </>
  );
}

const forms = new Map([
  ["", Home],
  ["me", MePage],
  ["new-tournament", CreateTournament],
  ["record", RecordPage],
]);

/** A form depends on the server and on the player. It waits until both are known, so that it does not shift. */
function Screen({ route: { page, notice }, isReady }: { route: Route; isReady: boolean }) {
  const Form = forms.get(page);
  if (!Form) return <GameOrTournament id={page} notice={notice} />;
  return isReady ? <Form /> : null;
}

/** The IDs for which the server found no game. */
const notGames = new Set<string>();

/** Game IDs and tournament IDs look alike, so this tries the ID as a game first, and then as a tournament. */
function GameOrTournament({ id, notice }: { id: string; notice?: string }) {
  const [isGame, setIsGame] = useState(!notGames.has(id));
  function noteMissing(): void {
    notGames.add(id);
    setIsGame(false);
  }
  return isGame ? (
    <GamePage id={id} notice={notice} onMissing={noteMissing} />
  ) : (
    <TournamentPage id={id} notice={notice} />
  );
}

ignoreStrayClicks();
render(<App />, document.body.appendChild(document.createElement("div")));
