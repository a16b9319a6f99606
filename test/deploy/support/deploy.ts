import { runCommand } from "../../../scripts/deploy/command.ts";

// `npm run deploy`, over a database on this machine in place of the project that Neon's string would give.
await runCommand(() => JSON.parse(process.env.TEST_PROJECT));
