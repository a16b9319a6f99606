import { Webhook } from "standardwebhooks";
import type { Notice } from "./types.ts";

/** A request's headers, as `fetch` or Node gives them. */
export type WebhookHeaders = Headers | Record<string, string | string[] | undefined>;

const SIGNED = ["webhook-id", "webhook-timestamp", "webhook-signature"];

function headerOf(headers: WebhookHeaders, name: string): string {
  if (headers instanceof Headers) return headers.get(name) ?? "";
  return String(Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1] ?? "");
}

/**
 * The notice in a delivery, or null unless it was signed with this secret in the last five minutes, as Standard
 * Webhooks describes. Pass the body exactly as it arrived.
 */
export async function verifyWebhook(secret: string, body: string, headers: WebhookHeaders): Promise<Notice | null> {
  const webhook = new Webhook(secret.trim());
  try {
    webhook.verify(body, Object.fromEntries(SIGNED.map((name) => [name, headerOf(headers, name)])));
  } catch {
    return null;
  }
  return JSON.parse(body);
}
