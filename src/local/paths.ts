import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Right from both `src/local` and the flat bundle in `dist/local`. */
export const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const VERSION: string = JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version;
