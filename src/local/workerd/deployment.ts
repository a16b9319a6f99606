import { readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { z } from "zod";
import { inPackage } from "../paths.ts";

const DeploymentSchema = z.object({
  compatibility_date: z.string(),
  compatibility_flags: z.array(z.string()),
  assets: z.object({ directory: z.string() }),
  ratelimits: z.array(
    z.object({ name: z.string(), simple: z.object({ limit: z.int(), period: z.literal([10, 60]) }) }),
  ),
  durable_objects: z
    .object({ bindings: z.array(z.object({ name: z.string(), class_name: z.string() })) })
    .default({ bindings: [] }),
});

export type Deployment = z.infer<typeof DeploymentSchema>;

/** The parts of `wrangler.toml` that a local run shares with production. */
export const readDeployment = (): Deployment =>
  DeploymentSchema.parse(parse(readFileSync(inPackage("wrangler.toml"), "utf8")));
