// The list of games in a record that has more than one.

import { sideName } from "../game/look";
import { winnerOf } from "../game/rules";
import { describeRules } from "../game/words";
import { GameStatus, Mark, type RecordSummary } from "../gen/tictactoe/v1/tictactoe_pb";
import { formatCount } from "../tournament/words";
import { useHeading } from "../ui/hooks";
import { nameOrUnnamed } from "./game";
import { showForm, showGame } from "./places";
import type { Source } from "./source";

const otherResults: Partial<Record<GameStatus, string>> = {
  [GameStatus.DRAW]: "Draw",
  [GameStatus.CANCELLED]: "Canceled",
};

export function GameList({ source, games }: { source: Source; games: RecordSummary[] }) {
  const title = `Choose one of ${games.length} games`;
  const heading = useHeading(title);
  return (
    <main class="narrow stack lists">
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      <div class="chosen-file">
        <button type="button" onClick={showForm}>
          Change record
        </button>
        <bdi>{source.file?.name}</bdi>
      </div>
      <ul class="record-games">
        {games.map((game, index) => (
          <li key={index}>
            <button type="button" onClick={() => showGame(source, index)}>
              <span>
                {index + 1}. <bdi>{nameOrUnnamed(game.xName)}</bdi> and <bdi>{nameOrUnnamed(game.oName)}</bdi>
              </span>
              <small>
                {resultOf(game)} · {describe(game)}
              </small>
            </button>
          </li>
        ))}
      </ul>
    </main>
  );
}

/** Names the winner, or the winning side if the names do not tell the players apart. */
function resultOf({ status, rules, xName, oName }: RecordSummary) {
  const winner = winnerOf({ status });
  if (!winner) return otherResults[status] ?? "No result";
  const name = winner === Mark.X ? xName : oName;
  if (!name || xName === oName) return `${sideName(winner, rules)} won`;
  return (
    <>
      <bdi>{name}</bdi> won
    </>
  );
}

const describe = ({ rules, moveCount }: RecordSummary): string =>
  `${formatCount(moveCount, "move")} · ${describeRules({ rules })}`;
