import type { ComponentChildren } from "preact";

/** A row in which each child has a fixed slot. A missing child leaves a gap, so the other children never move. */
export function Slots({ label, children }: { label: string; children: ComponentChildren[] }) {
  return (
    <fieldset class="slots" aria-label={label}>
      {children.map((child, index) => (
        <div key={index}>{child}</div>
      ))}
    </fieldset>
  );
}
