import { AsyncLocalStorage } from "node:async_hooks";

// Tests seed the server's shuffles, tokens and bots by replacing `crypto.getRandomValues` from outside. The Worker has
// no setting for it, so no deployment can turn it on. Ids stay random, or a game made twice would go unnoticed.

/** A `getRandomValues` that depends only on the seed. It uses nothing outside itself, so its source can be sent to workerd. */
export function seededValues(seed) {
  let state = [...String(seed)].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 16777619), 2166136261);
  return (array) => {
    for (let index = 0; index < array.length; index++) {
      state = (state + 0x9e3779b9) | 0;
      const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
      const word = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
      array[index] = word ^ (word >>> 15);
    }
    return array;
  };
}

const ownSource = new AsyncLocalStorage();

/** Seeds this process, until `unseed` is called. */
export function seedProcess(seed) {
  const shared = seededValues(seed);
  crypto.getRandomValues = (array) => (ownSource.getStore() ?? shared)(array);
}

export function unseed() {
  delete crypto.getRandomValues;
  ownSource.disable();
}

/** Gives one request a source of its own, so that what it draws does not depend on the requests around it. */
export const withValues = (source, work) => ownSource.run(source, work);

/** A Worker's script, seeded. */
export const seedScript = (script, seed) =>
  `crypto.getRandomValues = (${seededValues})(${JSON.stringify(seed)});${script}`;
