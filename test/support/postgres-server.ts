import { startScratchPostgres } from "../../scripts/scratch-postgres.ts";

export default async function setup({ provide }) {
  const server = await startScratchPostgres(["fsync=off"]);
  provide("postgresUrl", server.url);
  return () => server.remove();
}
