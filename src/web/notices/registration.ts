declare const trustedTypes: { createPolicy<Rules>(name: string, rules: Rules): Rules } | undefined;

const SCRIPT = "/service-worker.js";

export let registration: Promise<ServiceWorkerRegistration | undefined> = Promise.resolve(undefined);

/** Pages served over plain HTTP have no service workers, and some private windows refuse them. */
export function registerServiceWorker(): void {
  if (!navigator.serviceWorker) return;
  const rules = { createScriptURL: (_input: string): string => SCRIPT };
  const policy = typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("service-worker", rules);
  registration = navigator.serviceWorker.register(policy.createScriptURL(SCRIPT)).then(
    (registered) => registered && navigator.serviceWorker.ready,
    () => undefined,
  );
}
