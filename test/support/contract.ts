import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import document from "../../openapi/openapi.json" with { type: "json" };
import portable from "../../openapi/openapi-3.0.json" with { type: "json" };

export const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    path,
    method: method.toUpperCase(),
    pattern: new RegExp(`^${path.replace(/{\w+}/g, "[^/]+")}$`),
  })),
);

/** The documents let replies grow. Here they may not, so that an undocumented field or value fails. */
const closed = ({ components, paths }) =>
  JSON.parse(JSON.stringify({ components, paths }), (_key, value) => {
    const known = value?.["x-extensible-enum"];
    if (known) return { ...value, enum: value.nullable ? [...known, null] : known };
    return value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value;
  });

const ajv = addFormats(new Ajv({ strict: false, validateSchema: false, inlineRefs: false, code: { optimize: false } }))
  .addSchema(closed(document), "3.1")
  .addSchema(closed(portable), "3.0");

const pointer = (...parts) => parts.map((part) => encodeURIComponent(`${part}`.replaceAll("/", "~1"))).join("/");

/** What is wrong with a body, by the schema at this place in the document of this version. */
export const misfit = (version, place, body) =>
  ajv.validate(`${version}#/${pointer(...place)}`, body) ? undefined : `${ajv.errorsText()}, by OpenAPI ${version}`;

/** Throws unless both documents describe this reply: its status, headers, body and error code. */
export function checkContract(method, url, { status, headers, body }) {
  const { pathname } = new URL(url, "http://localhost");
  const operation = operations.find((known) => known.method === method && known.pattern.test(pathname));
  const fail = (what) => {
    throw new Error(`${method} ${url} answered ${status} ${what}: ${JSON.stringify(body)}`);
  };
  if (!operation) {
    if (status >= 400 && misfit("3.1", ["components", "schemas", "Problem"], body)) fail("with no problem body");
    return;
  }
  const listed = operation.responses[status] ?? fail("which is not documented");
  const shared = listed.$ref?.split("/").slice(1);
  const reply = shared ? document.components.responses[shared.at(-1)] : listed;
  for (const [name, { required }] of Object.entries(reply.headers)) {
    if (required && !headers.has(name)) fail(`without ${name}`);
  }
  if (!reply.content) return body === undefined || fail("with a body");
  const [type] = headers.get("content-type").split(";");
  if (!reply.content[type]) fail("in another content type");
  const inline = ["paths", operation.path, method.toLowerCase(), "responses", status];
  const place = [...(shared ?? inline), "content", type, "schema"];
  const flaw = misfit("3.1", place, body) ?? misfit("3.0", place, body);
  if (flaw) fail(flaw);
  if (status >= 400 && !reply.description.includes(`\`${body.code ?? body.error}\``)) fail("with an undocumented code");
}
