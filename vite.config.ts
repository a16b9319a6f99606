import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  root: "src/web",
  resolve: { alias: { "shed-sdk": fileURLToPath(new URL("openapi/sdk/src/index.ts", import.meta.url)) } },
  build: { outDir: "../../dist/assets", emptyOutDir: true },
});
