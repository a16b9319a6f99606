import { expect, onTestFinished, test } from "vitest";
import { dataFolder, serve } from "../support/cli.ts";
import { clientAt, times } from "../support/client.ts";
import { eventually, notifyTwice, seqsOf } from "../support/notices.ts";
import { startReceiver } from "../support/receiver.ts";

test("a webhook, a subscription and a clock survive kill -9 in the middle of a delivery", {
  timeout: 400_000,
}, async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const env = { SHED_DATA_DIR: dataFolder(), SHED_WEBHOOK_ORIGINS: receiver.origin };
  const server = await serve(env);
  const [ada, ben] = await Promise.all(times(2, () => clientAt(server.url).signUp()));
  const receivers = [await receiver.hook(ada), await receiver.subscribe(ada)];
  receiver.answer = () => new Promise(() => {});
  await notifyTwice(ada, ben);
  await eventually(() => expect(receiver.posts.length).toBeGreaterThanOrEqual(2));
  await ada.create({ turnSeconds: 2 });
  server.child.kill("SIGKILL");
  await server.ended;

  Object.assign(receiver, { posts: [], answer: () => 200 });
  await serve(env);
  await eventually(() =>
    expect(receivers.map(({ received }) => seqsOf(received()))).toEqual(times(2, () => [1, 2, 3])),
  );
});
