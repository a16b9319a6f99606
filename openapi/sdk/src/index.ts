export type { ShedOptions } from "./connection.ts";
export { ConnectionError, isShedError, ShedError } from "./errors.ts";
export type { ChangeOptions, GameChanged, NoticeOptions } from "./notices.ts";
export { collect } from "./pages.ts";
export { verifyReplay } from "./replay.ts";
export type { components, operations, paths } from "./schema.ts";
export { isOver, Shed } from "./shed.ts";
export type * from "./types.ts";
export { verifyWebhook, type WebhookHeaders } from "./verify-webhook.ts";
