import { writeFileSync } from "node:fs";
import { describeApi } from "./describe-api.ts";
import { portableDocument } from "./portable-openapi.ts";

const pretty = (document: object): string => `${JSON.stringify(document, null, 2)}\n`;

const json = pretty(describeApi());
writeFileSync(new URL("../openapi/openapi.json", import.meta.url), json);
writeFileSync(new URL("../openapi/openapi-3.0.json", import.meta.url), pretty(portableDocument(json)));
