import { build } from "esbuild";
import { inPackage } from "../../src/local/paths.ts";

/** Bundles a Worker of this folder, and returns the script's path. */
export async function bundle(name: string): Promise<string> {
  const outfile = inPackage(`.wrangler/bench/${name}.js`);
  const entryPoints = [inPackage(`bench/service/${name}.ts`)];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    conditions: ["workerd"],
    external: ["cloudflare:workers"],
  });
  return outfile;
}
