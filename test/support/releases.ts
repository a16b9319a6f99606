import { readdirSync, readFileSync } from "node:fs";

export const releases = readdirSync("test/fixtures").map((version) => {
  const read = (file) => readFileSync(`test/fixtures/${version}/${file}`, "utf8");
  return {
    version,
    dump: read("database.sql"),
    document: JSON.parse(read("openapi.json")),
    ...JSON.parse(read("release.json")),
  };
});
