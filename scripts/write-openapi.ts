import { writeFileSync } from "node:fs";
import { app } from "../src/http/app.ts";
import { describeApi } from "../src/http/service/document.ts";

writeFileSync(new URL("../openapi/openapi.json", import.meta.url), `${JSON.stringify(describeApi(app), null, 2)}\n`);
