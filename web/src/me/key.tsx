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
  if (!token)
    throw new Error("that is not a player key: enter the text that starts with ttt_, or the link that contains it");
  const { player } = await ask(signal, (options) => api.getPlayer({}, options), token).catch((error) => {
    if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    throw new Error(
      "this server does not recognize that player key: it is incomplete, was replaced, or is for another server",
    );
  });
  const next = { id: player?.id ?? "", name: player?.name ?? "", token };
  const former = await checkOwn(signal);
  if (former && former.id !== next.id) {
    const why = (
      <>
        You are playing as <bdi>{former.name}</bdi>. With this player key, you will play as <bdi>{next.name}</bdi>{" "}
        instead. Your existing games will stay available in this browser.
      </>
    );
    if (!(await confirm("Switch player?", why, "Switch", signal))) return "Nothing was changed.";
  }
  choose(next);
  return "Player key added. You can now play this player's games in this browser.";
}

export function Key({ me }: { me: Me }) {
  const link = new URL(fragment + me.token, usePublicPage());
  return (
    <div class="card stack">
      <p role="alert">Anyone who has this player key can play as you or delete your player. Keep it secret.</p>
      <QRCode text={link.href} />
      <Copyable label="Open this link on your other device" what="link" text={link.href} />
      <Copyable label="Or enter this player key in the command “tictactoe me use”" what="player key" text={me.token} />
      <LocalOnly link={link} />
    </div>
  );
}
