export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Fetches each page only when the one before has been used up. */
export async function* paginate<Item>(readPage: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await readPage(cursor);
    yield* page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

/** The first `most` items of a list, as an array. */
export async function collect<Item>(items: AsyncIterable<Item>, most = Number.POSITIVE_INFINITY): Promise<Item[]> {
  const collected: Item[] = [];
  if (most < 1) return collected;
  for await (const item of items) if (collected.push(item) >= most) break;
  return collected;
}
