/** The first item with each key, in their order. */
export function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  return Array.from(Map.groupBy(items, keyOf).values(), (group) => group[0]!);
}
