import { useRemembered } from "./remembered";

/** Collapses a long list to its first `collapsedCount` items. Returns the number to show, and the toggle button. */
export function useCollapsibleList(name: string, total: number, collapsedCount: number) {
  const [expanded, setExpanded] = useRemembered(`${name}Expanded`, false);
  const button = total > collapsedCount && (
    <button type="button" class="link" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
      {expanded ? `Show the first ${collapsedCount}` : `Show all ${total}`}
    </button>
  );
  return [expanded ? total : collapsedCount, button] as const;
}
