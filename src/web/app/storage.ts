// A browser may refuse storage. The table then still works, until the page is closed.
const unsaved = new Map<string, string | undefined>();

export function recall(key: string): string | undefined {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return localStorage.getItem(`shed.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`shed.${key}`);
    else localStorage.setItem(`shed.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
