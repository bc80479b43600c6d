// The last part of the address is a game's id, or empty for the home page.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

const current = (): string => location.pathname.split("/").at(-1) ?? "";

/** Returns the game whose rematch this is, if it was reached that way. */
export const cameFrom = (): string | undefined => history.state?.before;

export function go(id: string, state?: { before: string }): void {
  history.pushState(state, "", `./${id}`);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

export function useGameId(): string {
  const [id, setId] = useState(current);
  useEffect(() => addEventListener("popstate", () => setId(current())), []);
  return id;
}

export function Link(props: { to: string; class?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(props.to);
  };
  return (
    <a href={`./${props.to}`} class={props.class} onClick={follow}>
      {props.children}
    </a>
  );
}
