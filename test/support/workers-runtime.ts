import { scheduler } from "node:timers/promises";

// What the Worker's code needs of its runtime to load in Node. The `*.workerd.test.ts` files use the real one.
Object.assign(globalThis, { scheduler, WebSocketRequestResponsePair: class {} });

export class DurableObject {
  constructor(ctx, env) {
    Object.assign(this, { ctx, env });
  }
}
