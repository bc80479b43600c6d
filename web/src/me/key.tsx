// A player's key, as it goes from one device to another.

import { choose, type Me } from "../api/keyring";
import { checkOwn } from "../api/players";
import { reasonOf } from "../api/refusals";
import { api, ask, usePublicPage } from "../api/server";
import { observable } from "../lib/observable";
import { confirm } from "../ui/dialogs";
import { Copyable, LocalOnly, QRCode } from "../ui/share";

/** A browser does not send the fragment of an address to anyone. */
const fragment = "#key=";

/** Holds the key of a link that has just been opened. */
export const offeredKey = observable("");

function takeKeyFromAddress(): void {
  if (!location.hash.startsWith(fragment)) return;
  offeredKey.set(location.hash);
  history.replaceState(undefined, "", "./me");
  dispatchEvent(new PopStateEvent("popstate"));
}
addEventListener("hashchange", takeKeyFromAddress);
takeKeyFromAddress();

/** Makes the owner of a key this browser's player, after asking if it has another. Returns what came of it. */
export async function adoptKey(text: string, signal: AbortSignal): Promise<string> {
  const token = text.match(/ttt_[A-Z2-7]+/)?.[0];
  if (!token) throw new Error("that is not a key: give the text that begins with ttt_, or the link that holds it");
  const { player } = await ask(signal, (options) => api.getPlayer({}, options), token).catch((error) => {
    if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    throw new Error("this server does not know that key: it is another server's, or cut short, or has been replaced");
  });
  const next = { id: player?.id ?? "", name: player?.name ?? "", token };
  const former = await checkOwn(signal);
  if (former && former.id !== next.id) {
    const why = (
      <>
        This browser plays as <bdi>{former.name}</bdi>. With this key it would play as <bdi>{next.name}</bdi> instead,
        and still keep the games that it has.
      </>
    );
    if (!(await confirm("Change player?", why, "Change", signal))) return "Nothing was changed.";
  }
  choose(next);
  return "This browser now has that key, and its games.";
}

export function Key({ me }: { me: Me }) {
  const link = new URL(fragment + me.token, usePublicPage());
  return (
    <div class="card stack">
      <p role="alert">Whoever has this key can play as you, or delete you. Show it to nobody.</p>
      <QRCode text={link.href} />
      <Copyable label="Open this link on your other device" what="link" text={link.href} />
      <Copyable label="Or give this to tictactoe me use" what="key" text={me.token} />
      <LocalOnly link={link} />
    </div>
  );
}
