import { useEffect, useState } from "preact/hooks";

/** About the time that a user needs to notice a change and hold back a tap. */
const settleMs = 500;

/**
 * Returns true for a moment after the component has appeared, and after `phase` has changed. A tap in that moment was
 * aimed at whatever was on the screen before, so the component should not accept it.
 */
export function useSettling(phase: string): boolean {
  const [settledPhase, setSettledPhase] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSettledPhase(phase), settleMs);
    return () => clearTimeout(timer);
  }, [phase]);
  return settledPhase !== phase;
}
