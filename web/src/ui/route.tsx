// Routing. The last segment of the URL path is a game id, a tournament id, "me" or "new-tournament". It is empty for
// the home page.

import type { ComponentChildren } from "preact";
import { observable } from "../lib/observable";
import { randomId } from "../lib/random";
import { type Remembered, recall, remember } from "./remembered";
import { restoreScroll } from "./scroll";

export interface Route {
  page: string;
  /** Identifies the entry in the browser's history. */
  entry: string;
  /** A message that explains an automatic navigation to the user. */
  notice?: string;
}

/** Reads the route from the URL. It strips punctuation, which a link copied from a chat message often includes. */
function current(): Route {
  if (!history.state?.entry) history.replaceState({ entry: randomId() }, "");
  const last = location.pathname.split("/").at(-1) ?? "";
  return { page: last.replace(/%[\da-f]{2}|[^\da-z-]/gi, ""), entry: history.state.entry };
}

export const route = observable(current());

const saveScroll = (): void => remember(route.get().entry, { scrollY });
const returnToScroll = (): void => restoreScroll(recall<number>(route.get().entry, "scrollY") ?? 0);

function show(next: Route): void {
  saveScroll();
  route.set(next);
  returnToScroll();
}

history.scrollRestoration = "manual";
returnToScroll();
addEventListener("popstate", () => show(current()));
addEventListener("pagehide", saveScroll);

interface Navigation {
  notice?: string;
  /** Whether to replace the current history entry. By default, only a link to the current page does that. */
  replace?: boolean;
  /** Initial values for `useRemembered` on the new page. */
  remembered?: Remembered;
}

export function navigate(page: string, { notice, replace, remembered }: Navigation = {}): void {
  const entry = randomId();
  if (remembered) remember(entry, remembered);
  if (replace ?? page === route.get().page) history.replaceState({ entry }, "", `./${page}`);
  else history.pushState({ entry }, "", `./${page}`);
  show({ page, entry, notice });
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
