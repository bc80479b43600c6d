import { removePlayer, setCurrentPlayer, signOut, usablePlayers, useIdentity } from "../api/keyring";
import { navigate } from "../ui/route";

/** Explains that the current player's key has been revoked, and lets the user choose how to continue. */
export function RevokedKey({ onPlayerPage }: { onPlayerPage: boolean }) {
  const identity = useIdentity();
  if (identity.state !== "revoked") return null;
  const { player, rejection } = identity;
  const deleted = rejection === "deleted";
  function enterKey(): void {
    if (onPlayerPage) document.querySelector<HTMLElement>("[name=key]")?.focus();
    else navigate("me");
  }
  function startAgain(): void {
    signOut();
    if (deleted) removePlayer(player);
  }
  return (
    <section class="revoked-key" aria-label="Revoked player key">
      {deleted ? (
        <p role="alert">
          Your player, <bdi>{player.name}</bdi>, has been deleted.
        </p>
      ) : (
        <>
          <p role="alert">
            The player key for <bdi>{player.name}</bdi> no longer works.
          </p>
          <p>It was replaced on another device, or this server now has a different database.</p>
        </>
      )}
      <div class="buttons">
        {!deleted && (
          <button type="button" class="primary" onClick={enterKey}>
            Enter the new key
          </button>
        )}
        <button type="button" onClick={startAgain}>
          Continue as a new player
        </button>
        {usablePlayers()
          .filter(({ second }) => !second)
          .map((other) => (
            <button key={other.id} type="button" onClick={() => setCurrentPlayer(other)}>
              Switch to <bdi>{other.name}</bdi>
            </button>
          ))}
      </div>
    </section>
  );
}
