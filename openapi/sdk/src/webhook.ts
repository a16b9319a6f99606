import type { Connection } from "./connection.ts";
import type { Abortable, NoticeType, Webhook, WebhookWithSecret } from "./types.ts";

/** The address that your notices are posted to. A player has one at most, and so has each app's token. */
export class WebhookClient {
  constructor(private readonly connection: Connection) {}

  /** Each call makes a new secret, which is shown only here. With `types`, no other notice is delivered. */
  set(url: string, { types, ...options }: Abortable & { types?: NoticeType[] } = {}): Promise<WebhookWithSecret> {
    const { api } = this.connection;
    return this.connection.call(options, (signal) => api.PUT("/v1/me/webhook", { body: { url, types }, signal }));
  }

  read(options: Abortable = {}): Promise<Webhook> {
    return this.connection.call(options, (signal) => this.connection.api.GET("/v1/me/webhook", { signal }));
  }

  remove(options: Abortable = {}): Promise<void> {
    const { api } = this.connection;
    return this.connection.callForNothing(options, (signal) => api.DELETE("/v1/me/webhook", { signal }));
  }
}
