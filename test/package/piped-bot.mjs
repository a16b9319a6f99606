// The least that an `exec:` bot can be: it answers each line with the first legal move's code.
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(JSON.parse(line).view.legalMoveCodes[0]));
}
