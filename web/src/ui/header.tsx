import type { ComponentChildren } from "preact";
import { useOwn } from "../api/keyring";
import { away } from "../api/server";
import { Link } from "./route";

export function Header({ children }: { children?: ComponentChildren }) {
  const me = useOwn();
  return (
    <header>
      <Link to="" class="wordmark">
        tic<i>tac</i>toe
      </Link>
      <p role="status" class="away">
        {away.use() && "Reconnecting…"}
      </p>
      {children}
      <Link to="me" class="me">
        {me ? <bdi>{me.name}</bdi> : "Use player key"}
      </Link>
    </header>
  );
}
