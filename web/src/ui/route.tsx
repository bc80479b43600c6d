// Routing. The last segment of the URL path is a game ID, a tournament ID, "me", "new-tournament" or "record". It is
// empty for the home page.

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
  /** The fragment of the new URL, including its "#". */
  fragment?: string;
}

export function navigate(page: string, { notice, replace, remembered, fragment = "" }: Navigation = {}): void {
  const entry = randomId();
  if (remembered) remember(entry, remembered);
  if (replace ?? page === route.get().page) history.replaceState({ entry }, "", `./${page}${fragment}`);
  else history.pushState({ entry }, "", `./${page}${fragment}`);
  show({ page, entry, notice });
}

/** Reports whether a click on a link is meant to open it in this tab. */
export const isPlainClick = (event: MouseEvent): boolean => !event.ctrlKey && !event.metaKey && !event.shiftKey;

interface LinkProps {
  to: string;
  fragment?: string;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

export function Link(props: LinkProps) {
  const { to, fragment = "" } = props;
  const follow = (event: MouseEvent) => {
    if (!isPlainClick(event)) return;
    event.preventDefault();
    navigate(to, { fragment });
  };
  return (
    <a href={`./${to}${fragment}`} class={props.class} aria-label={props.label} onClick={follow}>
      {props.children}
    </a>
  );
}
