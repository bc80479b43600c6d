import type { ComponentChildren } from "preact";

/** Shows one of several options in the space of the largest, so that the page does not shift when `shown` changes. */
export function OneOf({ shown, options }: { shown: string; options: Record<string, ComponentChildren> }) {
  return (
    <div class="one-of">
      {Object.entries(options).map(([name, content]) => (
        <div key={name} aria-hidden={name !== shown}>
          {content}
        </div>
      ))}
    </div>
  );
}
