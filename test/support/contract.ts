import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import document from "../../openapi/openapi.json" with { type: "json" };

export const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    path,
    method: method.toUpperCase(),
    pattern: new RegExp(`^${path.replace("{id}", "[^/]+")}$`),
  })),
);

/** The document lets replies grow. Here they may not, so that an undocumented field fails. */
const closed = JSON.parse(JSON.stringify(document.components), (_key, value) =>
  value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value,
);

const ajv = addFormats(new Ajv({ strict: false })).addSchema({ components: closed }, "api");

/** Throws unless the document describes this reply: its status, headers, body and error code. */
export function checkContract(method, url, { status, headers, body }) {
  const { pathname } = new URL(url, "http://localhost");
  const operation = operations.find((known) => known.method === method && known.pattern.test(pathname));
  const fail = (what) => {
    throw new Error(`${method} ${url} answered ${status} ${what}: ${JSON.stringify(body)}`);
  };
  if (!operation) {
    if (status >= 400 && !ajv.validate("api#/components/schemas/Problem", body)) fail("with no problem body");
    return;
  }
  const reply = operation.responses[status] ?? fail("which is not documented");
  for (const name of Object.keys(reply.headers)) if (!headers.has(name)) fail(`without ${name}`);
  if (!reply.content) return body === undefined || fail("with a body");
  const { schema } = reply.content[headers.get("content-type")] ?? fail("in another content type");
  if (!ajv.validate(`api${schema.$ref}`, body)) fail(ajv.errorsText());
  if (status >= 400 && !reply.description.includes(`\`${body.code}\``)) fail("with an undocumented code");
}
