// Routing. The last segment of the URL path is a game id, a tournament id, "me" or "new-tournament". It is empty for
// the home page.

import type { ComponentChildren } from "preact";
import { observable } from "../lib/observable";

export interface Route {
  page: string;
  /** A message that explains an automatic navigation to the user. */
  notice?: string;
}

/** Reads the route from the URL. It strips punctuation, which a link copied from a chat message often includes. */
function current(): Route {
  const last = location.pathname.split("/").at(-1) ?? "";
  return { page: last.replace(/%[\da-f]{2}|[^\da-z-]/gi, "") };
}

export const route = observable(current());
addEventListener("popstate", () => route.set(current()));

export function navigate(page: string, notice?: string): void {
  history.pushState(undefined, "", `./${page}`);
  route.set({ page, notice });
  scrollTo(0, 0);
}

export function Link(props: { to: string; class?: string; label?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(props.to);
  };
  return (
    <a href={`./${props.to}`} class={props.class} aria-label={props.label} onClick={follow}>
      {props.children}
    </a>
  );
}
