import { fileURLToPath } from "node:url";

/** Holds from both `src/local` and `dist/local`. */
export const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
