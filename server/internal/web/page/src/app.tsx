import { render } from "preact";
import { GamePage } from "./game";
import { Home } from "./home";
import { Link, useGameId } from "./route";
import { useAway } from "./server";

function App() {
  const id = useGameId();
  const away = useAway();
  return (
    <>
      <header>
        <Link to="" class="wordmark">
          tic<i>tac</i>toe
        </Link>
        <p role="status" class="away">
          {away && "Reconnecting…"}
        </p>
      </header>
      {id ? <GamePage key={id} id={id} /> : <Home />}
    </>
  );
}

render(<App />, document.body.appendChild(document.createElement("div")));
