import { render } from "preact";
import { GamePage } from "./game";
import { Home } from "./home";
import { useTask } from "./hooks";
import { offeredKey } from "./key";
import { MePage } from "./me";
import { checkOwn } from "./players";
import { route } from "./route";
import { refreshInfo } from "./server";

function App() {
  const { page, notice } = route.use();
  const key = offeredKey.use();
  useTask(page, async (signal) => {
    await refreshInfo(signal);
    await checkOwn(signal);
  });
  if (page === "me" || key) return <MePage />;
  return page ? <GamePage key={page} id={page} notice={notice} /> : <Home />;
}

render(<App />, document.body.appendChild(document.createElement("div")));
