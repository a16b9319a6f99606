import { playGame, signUp } from "./caller.ts";
import { copyGames } from "./copies.ts";
import { inParallel, round, sum } from "./load.ts";
import { openStack, type Stack, selectText } from "./stack.ts";

const EVENTS = 160;
const TEMPLATES = 4;

/** How much each table grows, indexes included, for each of `count` things that `add` adds. */
async function growth(stack: Stack, count: number, add: () => Promise<unknown>): Promise<[string, number][]> {
  const sizes = "select json_object_agg(relname, pg_total_relation_size(relid)) from pg_stat_user_tables";
  async function bytes(): Promise<Record<string, number>> {
    await selectText(stack, "vacuum");
    return JSON.parse(await selectText(stack, sizes));
  }
  // Packed, so that no copy can hide in space that the games' own moves left free.
  await selectText(stack, "vacuum full");
  const before = await bytes();
  await add();
  return Object.entries(await bytes())
    .map(([table, after]): [string, number] => [table, round((after - (before[table] ?? 0)) / count)])
    .filter(([, grown]) => grown > 0);
}

const total = (tables: readonly [string, number][]): number => sum(tables.map(([, bytes]) => bytes));

async function measureStack(stack: Stack, played: number, copies: number): Promise<object> {
  const worker = await stack.start();
  const caller = await signUp(worker.url);
  const distance = ({ version }: { version: number }): number => Math.abs(version - EVENTS);
  const games = (await inParallel(played, () => playGame(caller)))
    .toSorted((a, b) => distance(a) - distance(b))
    .slice(0, TEMPLATES);
  await worker.close();

  const sources = `unnest('{${games.map(({ id }) => id).join()}}'::uuid[]) source`;
  const game = await growth(stack, copies * TEMPLATES, () =>
    copyGames(
      stack,
      `select source, '${caller.player.id}'::uuid as player, now() + n * interval '1 s' as at
        from ${sources}, generate_series(1, ${copies}) n`,
    ),
  );
  const receipts = 10 * Number(await selectText(stack, "select count(*) from receipts"));
  const receipt = await growth(stack, receipts, () =>
    selectText(
      stack,
      `insert into receipts select made.* from generate_series(1, 10) n, receipts,
        json_populate_record(receipts, json_build_object('key', md5(n || key::text)::uuid, 'created_at', clock_timestamp())) made`,
    ),
  );
  await stack.close();
  return {
    "events a game": sum(games.map(({ version }) => version)) / TEMPLATES,
    "bytes a finished game": total(game),
    "of which": game.map((table) => table.join(" ")).join(", "),
    "bytes an idempotency record": total(receipt),
  };
}

export async function measureStorage(serverUrl: string, quick: boolean): Promise<void> {
  const [played, copies] = quick ? [TEMPLATES, 100] : [40, 500];
  const rows = { Shed: await measureStack(await openStack(serverUrl), played, copies) };
  console.log(`Storage, indexes included: ${copies} copies each of the ${TEMPLATES} games nearest ${EVENTS} events`);
  console.table(rows);
}
