// Updates a list on screen without moving its rows, so that a row stays where the user is about to tap it.

export interface Slot<T> {
  /** Unset if the slot is empty. */
  item?: T;
  /** True if the item has left the list. It stays for one update, so that the user sees it go before it is replaced. */
  gone?: boolean;
}

/** Returns one slot for each item, and enough empty slots to make `minCount`. */
export const toSlots = <T>(items: T[], minCount: number): Slot<T>[] =>
  Array.from({ length: Math.max(items.length, minCount) }, (_, index) => ({ item: items[index] }));

/** Returns the items that are not in any slot. */
export function withoutSlot<T extends { id: string }>(slots: Slot<T>[], items: T[]): T[] {
  const shown = new Set(slots.map(({ item }) => item?.id));
  return items.filter(({ id }) => !shown.has(id));
}

/** Updates the slots from the list's current items. New items fill the empty slots, and no slot is added or removed. */
export function updateSlots<T extends { id: string }>(slots: Slot<T>[], items: T[]): Slot<T>[] {
  const newItems = withoutSlot(slots, items);
  return slots.map(({ item, gone }) => {
    const current = items.find(({ id }) => id === item?.id);
    if (current) return { item: current };
    return item && !gone ? { item, gone: true } : { item: newItems.shift() };
  });
}
