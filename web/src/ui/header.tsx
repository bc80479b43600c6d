import type { ComponentChildren } from "preact";
import { useCurrentPlayer } from "../api/keyring";
import { reconnecting } from "../api/server";
import { Link } from "./route";

export function Header({ children }: { children?: ComponentChildren }) {
  const me = useCurrentPlayer();
  return (
    <header>
      <Link to="" class="wordmark">
        tic<i>tac</i>toe
      </Link>
      <p role="status" class="reconnecting">
        {reconnecting.use() && "Reconnecting…"}
      </p>
      {children}
      <Link to="me" class="me">
        {me ? <bdi>{me.name}</bdi> : "Use player key"}
      </Link>
    </header>
  );
}
