// What someone can do about a game, other than move.

import { useState } from "preact/hooks";
import { fieldsOf, NameField } from "./fields";
import type { Game } from "./gen/tictactoe/v1/tictactoe_pb";
import { type Actions, useTask } from "./hooks";
import { callAs, type Seat, saveName, sit, takeSeat } from "./players";
import { go } from "./route";
import { isCancelled, isWaiting, opposite, playerOf } from "./rules";
import { api, persist, timeoutMs } from "./server";
import { nameOf } from "./words";

interface Props {
  game: Game;
  seat: Seat;
  actions: Actions;
  onGame(game?: Game): void;
}

/** Takes the open seat: as a newcomer, or as the opponent of another tab. */
export function Join({ game, seat, actions, onGame }: Omit<Props, "seat"> & { seat?: Seat }) {
  const join = (name: string) =>
    actions.run(async (signal) => {
      onGame(await takeSeat(name, signal, (options) => api.joinGame({ gameId: game.id }, options)));
    });
  if (seat) {
    return (
      <button type="button" onClick={() => join(seat.me.name === "Guest" ? "Guest 2" : "Guest")}>
        Take the other seat
      </button>
    );
  }
  function submit(event: SubmitEvent): void {
    const name = fieldsOf(event)("name");
    saveName(name);
    join(name || "Guest");
  }
  return (
    <form class="join" onSubmit={submit}>
      <NameField />
      <button type="submit" class="primary">
        Join as {game.x ? "O" : "X"}
      </button>
    </form>
  );
}

export function Resign({ game, seat, actions, onGame }: Props) {
  const [asking, setAsking] = useState(false);
  const verb = isWaiting(game) ? "Call it off" : "Resign";
  const resign = () =>
    actions.run(async (signal) => {
      onGame((await callAs(seat.me, signal, (options) => api.resign({ gameId: game.id }, options))).game);
    });
  return (
    <>
      <button type="button" aria-expanded={asking} onClick={() => setAsking(!asking)}>
        {asking ? "No, go on" : verb}
      </button>
      {asking && (
        <button type="button" class="danger" onClick={resign}>
          Yes, {verb.toLowerCase()}
        </button>
      )}
    </>
  );
}

export function Rematch({ game, seat, actions }: Omit<Props, "onGame">) {
  const rematch = () =>
    actions.run(async (signal) => {
      const reply = await callAs(seat.me, signal, (options) => api.rematch({ gameId: game.id }, options));
      if (!reply.game) return;
      sit(reply.game.id, seat.me);
      go(reply.game.id, { before: game.id });
    });
  if (game.rematchGameId) return <Offer game={game} seat={seat} actions={actions} accept={rematch} />;
  return (
    <button type="button" class="primary" onClick={rematch}>
      Rematch
    </button>
  );
}

/** Shows a rematch that exists. Only while it waits for us is it an offer. */
function Offer({ game, seat, actions, accept }: Omit<Props, "onGame"> & { accept(): void }) {
  const gameId = game.rematchGameId;
  const [next, setNext] = useState<Game>();
  useTask(async (signal) => {
    setNext((await persist(signal, () => api.getStatus({ gameId }, { signal, timeoutMs }))).game);
  });
  const decline = () =>
    actions.run(async (signal) => {
      setNext((await callAs(seat.me, signal, (options) => api.resign({ gameId }, options))).game);
    });
  const offered = next && isWaiting(next) && !playerOf(next, opposite(seat.mark));
  return (
    <>
      <p role="status">
        {offered && `${nameOf(game, opposite(seat.mark))} offers a rematch.`}
        {next && isCancelled(next) && "The rematch was called off."}
      </p>
      {next && !isCancelled(next) && (
        <button type="button" class="primary" onClick={accept}>
          {offered ? "Accept" : "Go to the rematch"}
        </button>
      )}
      {offered && (
        <button type="button" onClick={decline}>
          Decline
        </button>
      )}
    </>
  );
}
