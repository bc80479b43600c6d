// Moves the entry code of a personal link from the address bar to the entry form.

import { useRemembered } from "../ui/remembered";
import { navigate, route } from "../ui/route";
import { codeInLink } from "./entryCode";

/** Returns the text for the entry code field, and its setter. The text survives a reload. */
export const useEntryCode = () => useRemembered("entryCode", "");

function takeCodeFromAddress(): void {
  const entryCode = codeInLink(location.hash);
  if (entryCode !== undefined) navigate(route.get().page, { replace: true, remembered: { entryCode } });
}
addEventListener("hashchange", takeCodeFromAddress);
takeCodeFromAddress();
