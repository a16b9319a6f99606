import type { Connection } from "./connection.ts";
import { paginate } from "./pages.ts";
import type { Abortable, Block } from "./types.ts";

/** The players who may not invite you, join what you host, or send you messages. They are not told. */
export class BlockClient {
  constructor(private readonly connection: Connection) {}

  /** Latest first. */
  list(options: Abortable = {}): AsyncGenerator<Block> {
    const { api } = this.connection;
    return paginate((cursor) =>
      this.connection.call(options, (signal) =>
        api.GET("/v1/me/blocks", { params: { query: { cursor, limit: 100 } }, signal }),
      ),
    );
  }

  add(playerId: string, options: Abortable = {}): Promise<void> {
    const { api } = this.connection;
    const params = { path: { id: playerId } };
    return this.connection.callForNothing(options, (signal) => api.PUT("/v1/me/blocks/{id}", { params, signal }));
  }

  remove(playerId: string, options: Abortable = {}): Promise<void> {
    const { api } = this.connection;
    const params = { path: { id: playerId } };
    return this.connection.callForNothing(options, (signal) => api.DELETE("/v1/me/blocks/{id}", { params, signal }));
  }
}
