import { observable } from "../lib/observable";

/** Whether the page is in a background tab or a minimized window. */
export const isPageHidden = observable(document.hidden);
document.addEventListener("visibilitychange", () => isPageHidden.set(document.hidden));
