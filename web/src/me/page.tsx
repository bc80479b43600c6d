// The page on which players look after themselves.

import { useEffect, useState } from "preact/hooks";
import { choose, discard, keep, type Me, usable, useOwn } from "../api/keyring";
import { become, callAs, check } from "../api/players";
import { saysPlayerDeleted } from "../api/refusals";
import { api } from "../api/server";
import { confirm } from "../ui/dialogs";
import { NameField } from "../ui/fields";
import { Header } from "../ui/header";
import { useAction, useHeading } from "../ui/hooks";
import { Link } from "../ui/route";
import { adoptKey, Key, offeredKey } from "./key";

/** A change returns what to tell the player. */
type Change = (signal: AbortSignal) => Promise<string>;

interface Props {
  me: Me;
  make(change: Change): void;
}

export function MePage() {
  const me = useOwn();
  const heading = useHeading("Your player · tictactoe");
  const action = useAction();
  const [done, setDone] = useState("");
  function make(change: Change): void {
    setDone("");
    action.run(async (signal) => setDone(await change(signal)));
  }

  const key = offeredKey.use();
  useEffect(() => {
    if (!key) return;
    offeredKey.set("");
    make((signal) => adoptKey(key, signal));
  });

  return (
    <>
      <Header />
      <main class="narrow stack">
        <h1 ref={heading} tabIndex={-1}>
          {me ? (
            <>
              You are <bdi>{me.name}</bdi>
            </>
          ) : (
            "This browser has no player yet"
          )}
        </h1>
        <div class="outcome">
          <p role="alert">{action.problem}</p>
          <p role="status">{done}</p>
        </div>
        <div class="buttons">
          <Link to="" class="button">
            {me ? "Your games" : "Start a game"}
          </Link>
        </div>
        {me && <Rename key={me.id} make={make} />}
        {me && <OwnKey key={me.id} me={me} make={make} />}
        <OtherKey make={make} />
        {me && <Others me={me} />}
        {me && <Delete me={me} make={make} />}
      </main>
    </>
  );
}

function Rename({ make }: Pick<Props, "make">) {
  const [typed, setTyped] = useState<string>();
  function rename(event: SubmitEvent): void {
    event.preventDefault();
    make(async (signal) => {
      await become(typed, signal);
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

function OwnKey({ me, make }: Props) {
  const [shown, setShown] = useState(false);
  const replace: Change = async (signal) => {
    const why =
      "The old player key will stop working on all devices. You will need to enter the new one on your other devices.";
    if (!(await confirm("Replace your player key?", why, "Replace", signal))) return "";
    const { token } = await callAs(me, signal, (options) => api.replaceToken({}, options));
    keep({ id: me.id, token });
    await check({ ...me, token }, signal); // Its first use is what ends the old one.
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
        <button type="button" onClick={() => make(replace)}>
          Replace player key
        </button>
      </div>
      {shown && <Key me={me} />}
    </section>
  );
}

function OtherKey({ make }: Pick<Props, "make">) {
  const [text, setText] = useState("");
  function adopt(event: SubmitEvent): void {
    event.preventDefault();
    make((signal) => adoptKey(text, signal));
    setText("");
  }
  return (
    <form class="inline" onSubmit={adopt}>
      <label class="field">
        Player key from another device
        <input required autocomplete="off" value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <button type="submit">Use</button>
    </form>
  );
}

function Others({ me }: Pick<Props, "me">) {
  const others = usable().filter(({ id }) => id !== me.id);
  return (
    others.length > 0 && (
      <section class="stack">
        <h2>Other players in this browser</h2>
        <p>Their games are listed with yours. Switch to a player to see their player key or to delete them.</p>
        <div class="buttons">
          {others.map((other) => (
            <button key={other.id} type="button" onClick={() => choose(other)}>
              Switch to <bdi>{other.name}</bdi>
            </button>
          ))}
        </div>
      </section>
    )
  );
}

function Delete({ me, make }: Props) {
  const remove: Change = async (signal) => {
    const why =
      "You will resign your unfinished games, and your name will be erased from all games. This cannot be undone.";
    if (!(await confirm("Delete your player?", why, "Delete", signal))) return "";
    let attempts = 0;
    await callAs(me, signal, (options) => {
      attempts++;
      return api.deletePlayer({}, options);
    }).catch((error) => {
      // A retry is rejected if the first attempt took effect and only its reply was lost.
      if (attempts === 1 || !saysPlayerDeleted(error)) throw error;
    });
    discard(me);
    return "Your player has been deleted.";
  };
  return (
    <section class="buttons">
      <button type="button" class="danger" onClick={() => make(remove)}>
        Delete my player
      </button>
    </section>
  );
}
