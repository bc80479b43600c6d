// The player page: renaming, switching and deleting players, and managing player keys.

import { useEffect, useState } from "preact/hooks";
import { isPlayerDeleted } from "../api/errors";
import {
  removePlayer,
  type SavedPlayer,
  savePlayer,
  setCurrentPlayer,
  signOut,
  usablePlayers,
  useIdentity,
} from "../api/keyring";
import { callAs, renamePlayer, verifyPlayer } from "../api/players";
import { api } from "../api/server";
import { confirm } from "../ui/dialogs";
import { NameField } from "../ui/fields";
import { useHeading, useTaskRunner } from "../ui/hooks";
import { Link } from "../ui/route";
import { importPlayerKey, Key, takeLinkedKey } from "./key";

/** An operation on the player. It returns a message to show to the user. */
type Change = (signal: AbortSignal) => Promise<string>;

interface Props {
  me: SavedPlayer;
  applyChange(change: Change): void;
}

export function MePage() {
  const identity = useIdentity();
  const me = identity.state === "signedIn" ? identity.player : undefined;
  const heading = useHeading("Your player");
  const runner = useTaskRunner();
  const [resultText, setResultText] = useState("");
  function applyChange(change: Change): void {
    setResultText("");
    runner.run(async (signal) => setResultText(await change(signal)));
  }

  // The outcome covers part of the page, so it is dismissed when the user does anything else.
  function dismissOutcome(): void {
    setResultText("");
    runner.setErrorText("");
  }

  useEffect(() => {
    const key = takeLinkedKey();
    if (key) applyChange((signal) => importPlayerKey(key, signal));
  }, []);

  return (
    <main class="narrow stack" onPointerDown={dismissOutcome} onInput={dismissOutcome}>
      <h1 ref={heading} tabIndex={-1}>
        {me && (
          <>
            You are <bdi>{me.name}</bdi>
          </>
        )}
        {identity.state === "revoked" && "Use a player key"}
        {identity.state === "signedOut" && "This browser has no player yet"}
      </h1>
      <div class="outcome">
        <p role="alert">{runner.errorText}</p>
        <p role="status">{resultText}</p>
      </div>
      <div class="buttons">
        <Link to="" class="button">
          {me ? "Your games" : "Start a game"}
        </Link>
      </div>
      {me && <Rename key={`name ${me.id}`} me={me} applyChange={applyChange} />}
      {me && <OwnKey key={`key ${me.id}`} me={me} applyChange={applyChange} />}
      <OtherKey applyChange={applyChange} />
      {identity.state !== "revoked" && <Others me={me} />}
      {me && <Delete me={me} applyChange={applyChange} />}
    </main>
  );
}

function Rename({ me, applyChange }: Props) {
  const [typed, setTyped] = useState<string>();
  function rename(event: SubmitEvent): void {
    event.preventDefault();
    applyChange(async (signal) => {
      await renamePlayer(me, typed ?? me.name, signal);
      setTyped(undefined);
      return "Name changed. Games that you have already joined keep your old name.";
    });
  }
  return (
    <form class="inline" onSubmit={rename}>
      <NameField typed={typed} onType={setTyped} />
      <button type="submit">Rename</button>
    </form>
  );
}

function OwnKey({ me, applyChange }: Props) {
  const [shown, setShown] = useState(false);
  const replace: Change = async (signal) => {
    const message =
      "The old player key will stop working on all devices. You will need to enter the new one on your other devices.";
    if (!(await confirm("Replace your player key?", message, "Replace", signal))) return "";
    const { token } = await callAs(me, signal, (options) => api.replaceToken({}, options));
    savePlayer({ id: me.id, token });
    await verifyPlayer({ ...me, token }, signal); // The first use of the new token revokes the old one.
    setShown(true);
    return "Your player key has been replaced.";
  };
  return (
    <section class="stack">
      <h2>Your player key</h2>
      <p>
        There is no password. Your player key identifies you, and it is stored only in this browser. You lose it if you
        clear the browser's data, and Safari deletes it after a week without a visit. Save it somewhere safe, or copy it
        to another device.
      </p>
      <div class="buttons">
        <button type="button" aria-expanded={shown} onClick={() => setShown(!shown)}>
          {shown ? "Hide player key" : "Show player key"}
        </button>
        <button type="button" onClick={() => applyChange(replace)}>
          Replace player key
        </button>
      </div>
      {shown && <Key me={me} />}
    </section>
  );
}

function OtherKey({ applyChange }: Pick<Props, "applyChange">) {
  const [text, setText] = useState("");
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    applyChange((signal) => importPlayerKey(text, signal));
    setText("");
  }
  return (
    <form class="inline" onSubmit={submit}>
      <label class="field">
        Player key from another device
        <input
          name="key"
          required
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button type="submit">Use</button>
    </form>
  );
}

function Others({ me }: { me?: SavedPlayer }) {
  const others = usablePlayers().filter(({ id }) => id !== me?.id);
  return (
    others.length > 0 && (
      <section class="stack">
        <h2>Other players in this browser</h2>
        <p>Their games are listed with yours. Switch to a player to see their player key or to delete them.</p>
        <div class="buttons">
          {others.map((other) => (
            <button key={other.id} type="button" onClick={() => setCurrentPlayer(other)}>
              Switch to <bdi>{other.name}</bdi>
            </button>
          ))}
        </div>
      </section>
    )
  );
}

function Delete({ me, applyChange }: Props) {
  const remove: Change = async (signal) => {
    const message =
      "You will resign your unfinished games, and your name will be erased from all games. This cannot be undone.";
    if (!(await confirm("Delete your player?", message, "Delete", signal))) return "";
    let attempts = 0;
    await callAs(me, signal, (options) => {
      attempts++;
      return api.deletePlayer({}, options);
    }).catch((error) => {
      // A retry is rejected if the first attempt succeeded but its response was lost.
      if (attempts === 1 || !isPlayerDeleted(error)) throw error;
    });
    signOut();
    removePlayer(me);
    return "Your player has been deleted.";
  };
  return (
    <section class="buttons">
      <button type="button" class="danger" onClick={() => applyChange(remove)}>
        Delete my player
      </button>
    </section>
  );
}
