import { POWERS, PRESET_NAMES, PRESETS } from "../../engine/index.ts";
import { PRESET_DESCRIPTIONS } from "../../engine/presets.ts";
import { POWER_MEANINGS } from "../../engine/rules.ts";
import { jsonReply, makeRouter, route } from "../route.ts";
import { RuleBookSchema } from "./schemas.ts";

export const ruleRoutes = makeRouter();

ruleRoutes.openapi(
  route("anyone", [], {
    method: "get",
    path: "/v1/rules",
    operationId: "listRules",
    tags: ["Rules"],
    summary: "List the presets and powers",
    responses: { 200: jsonReply("The presets, spelled out.", RuleBookSchema) },
  }),
  (c) => {
    const items = PRESET_NAMES.map((name) => ({ name, description: PRESET_DESCRIPTIONS[name], rules: PRESETS[name] }));
    return c.json({ items, powers: POWERS.map((name) => ({ name, description: POWER_MEANINGS[name] })) }, 200);
  },
);
