import { render } from "preact";
import { useState } from "preact/hooks";
import { verifyCurrentPlayer } from "./api/players";
import { refreshInfo } from "./api/server";
import { GamePage } from "./game/page";
import { Home } from "./home/page";
import { keyFromLink } from "./me/key";
import { MePage } from "./me/page";
import { CreateTournament } from "./tournament/create";
import { TournamentPage } from "./tournament/page";
import { useTask } from "./ui/hooks";
import { route } from "./ui/route";

function App() {
  const { page, notice } = route.use();
  const key = keyFromLink.use();
  useTask(page, async (signal) => {
    await refreshInfo(signal);
    await verifyCurrentPlayer(signal);
  });
  if (page === "me" || key) return <MePage />;
  if (page === "new-tournament") return <CreateTournament />;
  return page ? <GameOrTournament key={page} id={page} notice={notice} /> : <Home />;
}

/** The ids for which the server found no game. */
const notGames = new Set<string>();

/** Game ids and tournament ids look alike, so this tries the id as a game first, and then as a tournament. */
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

render(<App />, document.body.appendChild(document.createElement("div")));
