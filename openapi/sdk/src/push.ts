import type { Connection } from "./connection.ts";
import type { Abortable, Schemas } from "./types.ts";

/** Web Push, for a browser that is closed. */
export class PushClient {
  constructor(private readonly connection: Connection) {}

  /** The `applicationServerKey` to subscribe with. */
  async key(options: Abortable = {}): Promise<string> {
    const { api } = this.connection;
    return (await this.connection.call(options, (signal) => api.GET("/v1/push-key", { signal }))).publicKey;
  }

  /** Takes the browser's `subscription.toJSON()`. The subscription ends with the token that made it. */
  subscribe(
    { endpoint = "", keys = {} }: BrowserSubscription,
    options: Abortable = {},
  ): Promise<Schemas["SavedPushSubscription"]> {
    const { api } = this.connection;
    const body = { endpoint, keys: { p256dh: keys.p256dh ?? "", auth: keys.auth ?? "" } };
    return this.connection.call(options, (signal) => api.POST("/v1/me/push-subscriptions", { body, signal }));
  }

  /** Ends one subscription, or all that this token made. */
  unsubscribe(endpoint?: string, options: Abortable = {}): Promise<void> {
    const { api } = this.connection;
    const params = { query: { endpoint } };
    return this.connection.callForNothing(options, (signal) =>
      api.DELETE("/v1/me/push-subscriptions", { params, signal }),
    );
  }
}

/** The DOM's `PushSubscriptionJSON`, which a program for Node has no type for. */
export interface BrowserSubscription {
  endpoint?: string;
  keys?: Record<string, string>;
}
