// Transferring a player key between devices.

import { reasonOf } from "../api/errors";
import { type SavedPlayer, setCurrentPlayer } from "../api/keyring";
import { verifyCurrentPlayer } from "../api/players";
import { api, callWithRetry, usePublicPageUrl } from "../api/server";
import { confirm } from "../ui/dialogs";
import { navigate } from "../ui/route";
import { Copyable, LocalOnly, QRCode } from "../ui/share";

/** The player key goes in the URL fragment, because browsers do not send the fragment to servers. */
const fragment = "#key=";

let linkedKey = "";

/** Returns the URL fragment of a player key link that has just been opened, or "". It returns each link only once. */
export function takeLinkedKey(): string {
  const key = linkedKey;
  linkedKey = "";
  return key;
}

function takeKeyFromAddress(): void {
  if (!location.hash.startsWith(fragment)) return;
  linkedKey = location.hash;
  navigate("me", { replace: true });
}
addEventListener("hashchange", takeKeyFromAddress);
takeKeyFromAddress();

/**
 * Makes the owner of a player key the current player. Asks for confirmation if there is a different current player.
 * Returns a message that describes the result.
 */
export async function importPlayerKey(text: string, signal: AbortSignal): Promise<string> {
  const token = text.match(/ttt_[A-Z2-7]+/)?.[0];
  if (!token)
    throw new Error("that is not a player key: enter the text that starts with ttt_, or the link that contains it");
  const { player } = await callWithRetry(signal, (options) => api.getPlayer({}, options), token).catch((error) => {
    if (reasonOf(error) !== "INVALID_TOKEN") throw error;
    throw new Error(
      "this server does not recognize that player key: it is incomplete, was replaced, or is for another server",
    );
  });
  const next = { id: player?.id ?? "", name: player?.name ?? "", token };
  const former = await verifyCurrentPlayer(signal);
  if (former && former.id !== next.id) {
    const message = (
      <>
        You are playing as <bdi>{former.name}</bdi>. With this player key, you will play as <bdi>{next.name}</bdi>{" "}
        instead. Your existing games will stay available in this browser.
      </>
    );
    if (!(await confirm("Switch player?", message, "Switch", signal))) return "Nothing was changed.";
  }
  setCurrentPlayer(next);
  return "Player key added. You can now play this player's games in this browser.";
}

export function Key({ me }: { me: SavedPlayer }) {
  const link = new URL(fragment + me.token, usePublicPageUrl());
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
