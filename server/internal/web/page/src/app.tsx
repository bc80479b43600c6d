import { render } from "preact";
import { useState } from "preact/hooks";
import { GamePage } from "./game";
import { Home } from "./home";
import { useTask } from "./hooks";
import { offeredKey } from "./key";
import { MePage } from "./me";
import { checkOwn } from "./players";
import { route } from "./route";
import { refreshInfo } from "./server";
import { CreateTournament } from "./tournament/create";
import { TournamentPage } from "./tournament/page";

function App() {
  const { page, notice } = route.use();
  const key = offeredKey.use();
  useTask(page, async (signal) => {
    await refreshInfo(signal);
    await checkOwn(signal);
  });
  if (page === "me" || key) return <MePage />;
  if (page === "new-tournament") return <CreateTournament />;
  return page ? <GameOrTournament key={page} id={page} notice={notice} /> : <Home />;
}

/** Holds the ids that have turned out to be no game's. */
const notGames = new Set<string>();

/** An id does not say which of the two it names. */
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
