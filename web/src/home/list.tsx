// A list that keeps itself up to date without changing its height. New items fill its empty rows. If there are none, a
// button in the heading offers to show them.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { sleep } from "../lib/async";
import { type Slot, toSlots, updateSlots, withoutSlot } from "../lib/slots";
import { useTask } from "../ui/hooks";
import { useRemembered } from "../ui/remembered";
import type { Source } from "./sources";

const refreshMs = 3000;
export const initialCount = 8;

export interface ListState<T> {
  title: string;
  /** Whether the first fetch has finished. */
  isLoaded: boolean;
  items: T[];
  slots: Slot<T>[];
  errorText: string;
  /** The button that shows the items for which there is no row, if there are any. */
  button?: { label: string; onClick(): void };
}

/** `minRows` is the number of rows to keep free for items that arrive later. */
export function useList<T extends { id: string }>(title: string, source: Source<T>, minRows: number): ListState<T> {
  const [count, setCount] = useRemembered(title, initialCount);
  const [state, setState] = useState<{ count: number; items: T[]; slots: Slot<T>[] }>();
  const layOut = (items: T[]) => ({ count, items, slots: toSlots(items.slice(0, count), minRows) });
  const errorText = useTask(count, async (signal) => {
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      if (isFirst || !document.hidden) {
        const items = await source(count + 1, signal); // An extra item shows that more exist.
        setState((before) =>
          before?.count === count ? { count, items, slots: updateSlots(before.slots, items) } : layOut(items),
        );
      }
      await sleep(refreshMs);
    }
  });
  const { items = [], slots = toSlots([], minRows) } = state ?? {};
  const newCount = withoutSlot(slots, items.slice(0, state?.count)).length;
  const showNew = newCount > 0 && { label: `Show ${newCount} new`, onClick: () => setState(layOut(items)) };
  const showMore = items.length > count && { label: "Show more", onClick: () => setCount(2 * count) };
  return { title, isLoaded: !!state || !!errorText, items, slots, errorText, button: showNew || showMore || undefined };
}

interface Props<T> {
  list: ListState<T>;
  /** The text for an empty list. */
  empty: string;
  children(item: T, gone: boolean): ComponentChildren;
}

export function List<T extends { id: string }>({ list, empty, children }: Props<T>) {
  const { title, slots, errorText, button } = list;
  const isEmpty = slots.every(({ item }) => !item);
  return (
    <section aria-label={title}>
      <div class="heading">
        <h2>{title}</h2>
        {button && (
          <button type="button" class="link" aria-label={`${button.label}: ${title}`} onClick={button.onClick}>
            {button.label}
          </button>
        )}
      </div>
      <Rows slots={slots} placeholder={isEmpty && !errorText ? empty : ""}>
        {children}
      </Rows>
      <p role="alert">{errorText}</p>
    </section>
  );
}

/** Shows each slot as a row of a fixed size. The first row shows `placeholder` if it has no item. */
export function Rows<T>(props: { slots: Slot<T>[]; placeholder: string; children: Props<T>["children"] }) {
  return (
    <ul class="rows">
      {props.slots.map(({ item, gone = false }, index) => {
        const placeholder = index === 0 ? props.placeholder : "";
        return (
          <li key={index} class={gone ? "gone" : undefined} aria-hidden={!item && !placeholder}>
            {item ? props.children(item, gone) : placeholder}
          </li>
        );
      })}
    </ul>
  );
}
