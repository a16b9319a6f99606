/** Cloudflare's rate-limit binding, which workerd lacks. It counts each key in fixed windows of `period` seconds. */
export default function rateLimit({ rule }: { rule: { limit: number; period: number } }): RateLimit {
  const counts = new Map<string, number>();
  let window = 0;
  return {
    async limit({ key }) {
      const current = Math.floor(Date.now() / (rule.period * 1000));
      if (current !== window) counts.clear();
      window = current;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      return { success: count <= rule.limit };
    },
  };
}
