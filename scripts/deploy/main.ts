import { runCommand } from "./command.ts";
import { neonProject } from "./neon.ts";

await runCommand(() => neonProject(process.env.DATABASE_URL));
