// The last part of the address is the id of a game or a tournament, "me" or "new-tournament", or is empty for the home page.

import type { ComponentChildren } from "preact";
import { observable } from "../lib/observable";

export interface Route {
  page: string;
  /** Says why the visitor has been brought here, if they did not ask to be. */
  notice?: string;
}

/** A link that is pasted from a chat may have taken some of its sentence along. */
function current(): Route {
  const last = location.pathname.split("/").at(-1) ?? "";
  return { page: last.replace(/%[\da-f]{2}|[^\da-z-]/gi, "") };
}

export const route = observable(current());
addEventListener("popstate", () => route.set(current()));

export function go(page: string, notice?: string): void {
  history.pushState(undefined, "", `./${page}`);
  route.set({ page, notice });
  scrollTo(0, 0);
}

export function Link(props: { to: string; class?: string; label?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(props.to);
  };
  return (
    <a href={`./${props.to}`} class={props.class} aria-label={props.label} onClick={follow}>
      {props.children}
    </a>
  );
}
