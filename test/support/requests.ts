import fc from "fast-check";
import document from "../../openapi/openapi.json" with { type: "json" };

/** Stands for 7,000 nested lists, which `JSON.stringify` could not write. */
const DEEP = "(deep)";
const spelled = (value) => JSON.stringify(value).replaceAll(`"${DEEP}"`, "[".repeat(7000) + "]".repeat(7000));

/** Far longer in bytes than in characters, and than the address that it comes to. */
const WIDE = `https://example.com/${Array.from({ length: 1900 }, (_, index) => String.fromCodePoint(0x4e00 + index * 7)).join("")}/../x`;

const NASTY = [
  ...[
    "",
    " ",
    "\u0000",
    "a\u0000b",
    "\ud800",
    "\udfff\ud800",
    "__proto__",
    "constructor",
    "'; --",
    "%",
    "x".repeat(3000),
  ],
  ...[-1, 0, 0.5, 2 ** 31, 2 ** 53, 1e308, -1e308, "1e999", "NaN", null, true, [], {}, [[]], { type: "toString" }],
  WIDE,
  DEEP,
];
const nasty = fc.constantFrom(...NASTY);

const resolve = (schema) => (schema.$ref ? document.components.schemas[schema.$ref.split("/").at(-1)] : schema);

const bodySchemaOf = ({ requestBody }) => requestBody?.content["application/json"]?.schema;

export const exampleOf = (operation) => resolve(bodySchemaOf(operation) ?? {}).example;

/** Values that fit a schema of the document, with about one part in `oneIn` swapped for something that does not. */
function valuesOf(schema, oneIn) {
  const valid = validValuesOf(schema, oneIn);
  return oneIn ? fc.oneof({ arbitrary: valid, weight: oneIn }, { arbitrary: nasty, weight: 1 }) : valid;
}

function validValuesOf(schema, oneIn) {
  if (schema.$ref) return validValuesOf(resolve(schema), oneIn);
  if (schema.allOf) return validValuesOf(schema.allOf[0], oneIn);
  const alternatives =
    schema.oneOf ?? schema.anyOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (alternatives) return fc.oneof(...alternatives.map((one) => validValuesOf(one, oneIn)));
  // Legal, but slow to play.
  if (schema.enum) return fc.constantFrom(...schema.enum.filter((value) => value !== "expert"));
  const { minimum: min, maximum: max, minItems: minLength, maxItems: maxLength = 4 } = schema;
  return {
    null: () => fc.constant(null),
    boolean: fc.boolean,
    integer: () => fc.integer({ min, max }),
    number: () => fc.double({ min, max, noNaN: true }),
    string: () => fc.string({ unit: "grapheme", minLength: schema.minLength }),
    array: () => fc.array(valuesOf(schema.items, oneIn), { minLength, maxLength }),
    object: () =>
      fc.record(
        Object.fromEntries(Object.entries(schema.properties).map(([key, inner]) => [key, valuesOf(inner, oneIn)])),
        {
          requiredKeys: schema.required ?? [],
        },
      ),
  }[schema.type]();
}

function bodiesOf(schema) {
  const json = (oneIn) => valuesOf(schema, oneIn).map(spelled);
  const valid = json(0);
  return fc.oneof(
    { arbitrary: valid, weight: 4 },
    valid.map((text) => text.toUpperCase()),
    { arbitrary: json(6), weight: 5 },
    fc.tuple(valid, fc.nat()).map(([text, cut]) => text.slice(0, cut % text.length)),
    fc
      .tuple(valid, fc.constantFrom("__proto__", "constructor", "\\u0000", "\\ud800"))
      .map(([text, key]) => text.replace("{", `{"${key}":{"rated":true},`)),
    valid.map((text) => text.replace(/\d+/, "1e999")),
    fc.constantFrom(
      "[".repeat(8000) + "]".repeat(8000),
      `${'{"move":'.repeat(1500)}1${"}".repeat(1500)}`,
      "x".repeat(20_000),
    ),
    fc.uint8Array(),
  );
}

const ID = "00000000-0000-4000-8000-000000000000";
const cursorPart = fc.oneof(nasty, fc.constantFrom(1, 5e-324, 8.64e15, ID));
const cursors = fc
  .oneof(
    cursorPart,
    fc.tuple(cursorPart, fc.constant(ID)),
    fc.tuple(cursorPart, fc.constant(ID), cursorPart),
    fc.array(cursorPart),
  )
  .map((position) => Buffer.from(JSON.stringify(position)).toString("base64url"));

const encode = (value) =>
  typeof value === "string" && value.isWellFormed()
    ? encodeURIComponent(value)
    : typeof value === "string"
      ? "%ED%A0%80"
      : `${value}`;

function parametersOf({ parameters = [] }, where, valuesFor) {
  const entries = parameters
    .filter((parameter) => parameter.in === where)
    .map((parameter) => [parameter.name, valuesFor(parameter)]);
  return fc.record(Object.fromEntries(entries), { requiredKeys: [] });
}

function queryValues({ name, schema }) {
  if (name === "cursor") return fc.oneof(cursors, nasty);
  return valuesOf(name === "wait" ? { ...schema, maximum: 0 } : schema, 3);
}

const headerValues = () => fc.oneof(fc.uuid(), fc.string(), fc.constantFrom("*", "é", "x".repeat(300)));

/** The path to each value that a schema has a place for. */
function placesIn(given) {
  const schema = resolve(given);
  const inner = [...Object.entries(schema.properties ?? {}), ...(schema.items ? [[0, schema.items]] : [])];
  return [
    [],
    ...inner.flatMap(([key, part]) => placesIn(part).map((path) => [key, ...path])),
    ...(schema.oneOf ?? schema.anyOf ?? schema.allOf ?? []).flatMap(placesIn),
  ];
}

const putAt = (body, [key, ...rest], value) =>
  key === undefined
    ? value
    : key === 0
      ? [putAt(body?.[0], rest, value)]
      : { ...(typeof body === "object" && body), [key]: putAt(body?.[key], rest, value) };

/**
 * A good body with deep nesting in each of its places in turn, and with an overlong address in each of its fields. Chance
 * would seldom put either into a body that is otherwise good.
 */
export function spoiled(operation, body) {
  const places = [...new Map(placesIn(bodySchemaOf(operation)).map((path) => [path.join(), path])).values()];
  const fields = places.filter((path) => path.length === 1);
  return [...places.map((path) => putAt(body, path, DEEP)), ...fields.map((path) => putAt(body, path, WIDE))].map(
    spelled,
  );
}

/** Valid, nearly valid and malformed requests to one operation of the document. */
export const requestsTo = (operation) =>
  fc.record({
    game: fc.nat(),
    id: fc.oneof(
      { arbitrary: fc.constant(undefined), weight: 6 },
      fc.constantFrom(ID, "%00", "%", "%ED%A0%80", "null", "x".repeat(3000)),
    ),
    query: parametersOf(operation, "query", queryValues).map(
      (query) =>
        `?${Object.entries(query)
          .map(([name, value]) => `${name}=${encode(value)}`)
          .join("&")}`,
    ),
    headers: parametersOf(operation, "header", headerValues),
    body: operation.requestBody ? bodiesOf(bodySchemaOf(operation)) : fc.constant(undefined),
  });
