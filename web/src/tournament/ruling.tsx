// The control with which the organizer makes a ruling.

import type { SavedPlayer } from "../api/keyring";
import { isOver } from "../game/rules";
import { seatName } from "../game/swap2Words";
import { headline } from "../game/words";
import { type Game, GameStatus, Mark } from "../gen/tictactoe/v1/tictactoe_pb";
import type { Phrase } from "../lib/phrase";
import { showForm } from "../ui/dialogs";
import { useTaskRunner } from "../ui/hooks";
import { PhraseText } from "../ui/phrase";
import { setResult } from "./calls";

/** Returns the rulings that the organizer can choose from. A ruling can be removed only if there is one. */
function rulingChoices(game: Game, ruling: GameStatus): { result: GameStatus; label: Phrase }[] {
  const choices = [
    { result: GameStatus.X_WON, label: [game.x, ` (${seatName(game, Mark.X)}) wins`] },
    { result: GameStatus.O_WON, label: [game.o, ` (${seatName(game, Mark.O)}) wins`] },
    { result: GameStatus.DRAW, label: ["Draw"] },
    { result: GameStatus.CANCELLED, label: ["Void the game: neither player gets a point"] },
  ];
  return ruling ? [...choices, { result: GameStatus.UNSPECIFIED, label: ["Remove the ruling"] }] : choices;
}

interface Props {
  tournamentId: string;
  game: Game;
  /** The current ruling, from `TournamentGame.ruling`. */
  ruling: GameStatus;
  organizer: SavedPlayer;
  /** Called when the server has recorded a ruling. An open tournament page is updated without this callback. */
  onRuled(ruling: GameStatus): void;
}

/** A button with which the organizer rules on a game. It is shown only if the game is over. */
export function ChangeResult({ tournamentId, game, ruling, organizer, onRuled }: Props) {
  const runner = useTaskRunner();
  const change = () =>
    runner.run(async (signal) => {
      const fields = await showForm("Change the result", <RulingFields game={game} ruling={ruling} />, "Save", signal);
      if (!fields) return;
      const result: GameStatus = Number(fields.get("result"));
      await setResult(organizer, { tournamentId, gameId: game.id, result }, signal);
      onRuled(result);
    });
  if (!isOver(game)) return null;
  return (
    <>
      <button type="button" aria-disabled={runner.busy} onClick={change}>
        Change result…
      </button>
      {runner.errorText && <p role="alert">{runner.errorText}</p>}
    </>
  );
}

function RulingFields({ game, ruling }: Pick<Props, "game" | "ruling">) {
  return (
    <>
      <p>
        Result as played: <PhraseText phrase={headline(game)} />.
      </p>
      <fieldset class="rulings">
        <legend>Your ruling</legend>
        {rulingChoices(game, ruling).map(({ result, label }) => (
          <label key={result} class="check">
            <input type="radio" name="result" value={result} defaultChecked={result === ruling} required />
            <span>
              <PhraseText phrase={label} />
            </span>
          </label>
        ))}
      </fieldset>
      <p class="quiet">
        The standings will use your ruling, and everyone can see it. The game's moves and the pairings that have already
        been made do not change.
      </p>
    </>
  );
}
