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
      return "Renamed. Games that you have already joined keep the name that you had.";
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
    const why = "The old key will stop working, on your other devices too, until you give them the new one.";
    if (!(await confirm("Replace your key?", why, "Replace", signal))) return "";
    const { token } = await callAs(me, signal, (options) => api.replaceToken({}, options));
    keep({ id: me.id, token });
    await check({ ...me, token }, signal); // Its first use is what ends the old one.
    setShown(true);
    return "Your key has been replaced.";
  };
  return (
    <section class="stack">
      <h2>Your key</h2>
      <p>
        There is no password: a key is what makes you you, and it is kept only in this browser. Safari forgets it after
        a week without a visit, and any browser does when its data is cleared. Save it somewhere safe, or take it to
        another device.
      </p>
      <div class="buttons">
        <button type="button" aria-expanded={shown} onClick={() => setShown(!shown)}>
          {shown ? "Hide my key" : "Show my key"}
        </button>
        <button type="button" onClick={() => make(replace)}>
          Replace my key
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
        A key from another device
        <input required autocomplete="off" value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <button type="submit">Use it</button>
    </form>
  );
}

function Others({ me }: Pick<Props, "me">) {
  const others = usable().filter(({ id }) => id !== me.id);
  return (
    others.length > 0 && (
      <section class="stack">
        <h2>Others in this browser</h2>
        <p>Their games are listed with yours. Change to one of them to see their key, or to delete them.</p>
        <div class="buttons">
          {others.map((other) => (
            <button key={other.id} type="button" onClick={() => choose(other)}>
              Change to <bdi>{other.name}</bdi>
            </button>
          ))}
        </div>
      </section>
    )
  );
}

function Delete({ me, make }: Props) {
  const remove: Change = async (signal) => {
    const why = "Your unfinished games are resigned, and your name is erased from all games. This cannot be undone.";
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
