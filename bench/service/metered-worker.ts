import { DurableObject } from "cloudflare:workers";
import { AsyncLocalStorage } from "node:async_hooks";
import type { Env } from "../../src/platform/settings.ts";
import type { Sweep } from "../../src/upkeep/sweep.ts";
import * as real from "../../src/worker.ts";

/** One run of a handler, which the platform gives its own allowance. */
export interface Invocation {
  id: number;
  kind: string;
  subrequests: number;
}

/** Sent to the meter as each invocation starts and ends, so that it can read the process's CPU clock. */
export interface Mark {
  /** Those that have run since the last mark. */
  active: Invocation[];
  starts?: string;
  ends?: string;
}

type Metered = Env & { METER_URL: string };

const current = new AsyncLocalStorage<Invocation>();
const active = new Set<Invocation>();
const unmeteredFetch = fetch;
const trueNow = Date.now;
let latestId = 0;

/** The meter answers with how far ahead to set the clock. */
async function mark({ METER_URL }: Metered, edge: Omit<Mark, "active">): Promise<void> {
  const body = JSON.stringify({ ...edge, active: [...active] });
  active.clear();
  const ahead = Number(await (await unmeteredFetch(METER_URL, { method: "POST", body })).text());
  if (ahead > 0) Date.now = () => trueNow() + ahead;
}

async function metered<T>(env: Metered, kind: string, handle: () => T | Promise<T>): Promise<T> {
  const invocation = { id: ++latestId, kind, subrequests: 0 };
  await mark(env, { starts: kind });
  active.add(invocation);
  try {
    return await current.run(invocation, handle);
  } finally {
    active.add(invocation);
    await mark(env, { ends: kind });
  }
}

function subrequest<T>(send: () => Promise<T>): Promise<T> {
  const invocation = current.getStore();
  if (!invocation) return send();
  invocation.subrequests++;
  active.add(invocation);
  return send().finally(() => active.add(invocation));
}

globalThis.fetch = (input, init) => subrequest(() => unmeteredFetch(input, init));

/** Each call on one of its stubs counts as a subrequest. */
const counting = (namespace: DurableObjectNamespace): object => ({
  getByName(...names: Parameters<DurableObjectNamespace["getByName"]>): object {
    const stub = namespace.getByName(...names);
    const call = (method: string | symbol, args: unknown[]): Promise<unknown> =>
      Reflect.apply(Reflect.get(stub, method), stub, args);
    return new Proxy(
      {},
      {
        get:
          (_, method) =>
          (...args: unknown[]) =>
            subrequest(() => call(method, args)),
      },
    );
  },
});

let countingEnv: Metered | undefined;

/** Always the same object, since the Worker keeps its caches by it. */
function envOf(env: Metered): Metered {
  const namespaces = Object.entries(env).filter(([, binding]) => binding.getByName);
  countingEnv ??= { ...env, ...Object.fromEntries(namespaces.map(([name, binding]) => [name, counting(binding)])) };
  return countingEnv;
}

/** Its alarms are always for now, which the platform reads from the true clock. */
class PromptUpkeep extends real.Upkeep {
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    const setAlarm = ctx.storage.setAlarm.bind(ctx.storage);
    ctx.storage.setAlarm = () => setAlarm(trueNow());
  }
}

type ObjectClass = new (ctx: DurableObjectState, env: Metered) => object;

const KINDS: Record<string, string> = { alarm: "the alarm", fetch: "a new socket", webSocketClose: "a socket's end" };

/** An object that times each call of these methods, and passes it to the real one. */
function meteredObject(name: string, Real: ObjectClass, methods: readonly string[]): ObjectClass {
  class Wrapper extends DurableObject<Metered> {
    readonly real = new Real(this.ctx, envOf(this.env));
    readonly meter = <T>(kind: string, handle: () => T): Promise<T> => metered(this.env, `${name}: ${kind}`, handle);

    /** Upkeep's alarms are told apart by the unit that each runs. */
    async nextUnit(method: string): Promise<string | undefined> {
      const unit = method === "alarm" ? (await this.ctx.storage.get<Sweep>("sweep"))?.units[0] : undefined;
      return unit && ("chore" in unit ? unit.chore : "settle");
    }
  }
  for (const method of methods) {
    Reflect.set(Wrapper.prototype, method, async function (this: Wrapper, ...args: unknown[]) {
      const kind = (Real === PromptUpkeep && (await this.nextUnit(method))) || (KINDS[method] ?? method);
      return this.meter(kind, () => Reflect.get(this.real, method).apply(this.real, args));
    });
  }
  return Wrapper;
}

export const Hub = meteredObject("hub", real.Hub, [
  "ring",
  "signedOut",
  "seenWith",
  "restore",
  "fetch",
  "webSocketMessage",
  "webSocketClose",
  "alarm",
]);
export const Clock = meteredObject("clock", real.Clock, ["watch", "alarm"]);
export const Courier = meteredObject("courier", real.Courier, ["deliverTo", "alarm"]);
export const Director = meteredObject("director", real.Director, ["look", "alarm"]);
export const Upkeep = meteredObject("upkeep", PromptUpkeep, ["wake", "alarm"]);

export default {
  fetch(request: Request, env: Metered, lifetime: ExecutionContext): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === "/nothing") return metered(env, "nothing but the meter", () => new Response());
    const route = `${request.method} ${pathname.replace(/[\da-f-]{36}/, "{id}")}${searchParams.has("wait") ? "?wait" : ""}`;
    return metered(env, route, () => real.default.fetch(request, envOf(env), lifetime));
  },
  scheduled: (controller: ScheduledController, env: Metered): Promise<void> =>
    metered(env, "the cron", () => real.default.scheduled(controller, envOf(env))),
};
