import { type Fields, fieldsOf, isPlainObject } from "@pawl/base";
import { ModelConfigError } from "../client/errors.ts";
import { claudeVersion } from "../client/model-facts.ts";
import type { Target } from "../client/target.ts";

const SCHEMAS_OR_LISTS = ["items", "prefixItems", "anyOf", "oneOf", "allOf"];
const SCHEMA_MAPS = ["properties", "$defs", "definitions"];

/** A schema with `change` applied to it and to each schema inside it, innermost first. */
export function mapSchema(schema: Fields, change: (node: Fields) => Fields): Fields {
  const inner = (node: unknown): unknown => (isPlainObject(node) ? mapSchema(node as Fields, change) : node);
  const copy = { ...schema };
  for (const key of SCHEMAS_OR_LISTS.filter((each) => each in copy)) {
    copy[key] = Array.isArray(copy[key]) ? copy[key].map(inner) : inner(copy[key]);
  }
  for (const key of SCHEMA_MAPS.filter((each) => each in copy)) {
    copy[key] = Object.fromEntries(Object.entries(fieldsOf(copy[key])).map(([name, node]) => [name, inner(node)]));
  }
  return change(copy);
}

const isObjectNode = ({ type, properties }: Fields): boolean => [type].flat().includes("object") || Boolean(properties);
const requiredOf = ({ required }: Fields): unknown[] => (Array.isArray(required) ? required : []);

/**
 * Merges an intersection of objects into one. With `additionalProperties: false` on each part, no value would match.
 */
function withoutIntersection(node: Fields): Fields {
  const { allOf, ...own } = node;
  if (!Array.isArray(allOf) || !allOf.map(fieldsOf).every(isObjectNode)) return node;
  const parts = [own, ...allOf.map(fieldsOf)];
  const properties = Object.assign({}, ...parts.map((part) => part.properties));
  return { ...own, type: "object", properties, required: [...new Set(parts.flatMap(requiredOf))] };
}

function closed({ oneOf, ...node }: Fields, owner: string): Fields {
  const open = oneOf ? { ...node, anyOf: oneOf } : node;
  if (!isObjectNode(node)) return open;
  if (node.properties === undefined && (node.additionalProperties ?? false) !== false) {
    throw new ModelConfigError(
      `The schema of "${owner}" has an object with free keys, which a provider cannot enforce. ` +
        "Use a list of { key, value }, or turn strict off.",
    );
  }
  return { properties: {}, ...open, additionalProperties: false };
}

/** OpenAI's way to say that a field is optional: it is required, and may be null. */
function allRequired(node: Fields): Fields {
  if (!isObjectNode(node)) return node;
  const fields = Object.entries(fieldsOf(node.properties));
  const nullable = ([name, field]: [string, unknown]): [string, unknown] =>
    requiredOf(node).includes(name) ? [name, field] : [name, { anyOf: [field, { type: "null" }] }];
  return { ...node, properties: Object.fromEntries(fields.map(nullable)), required: fields.map(([name]) => name) };
}

const NOT_FOR_CLAUDE = new Set([
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"],
  ...["minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties", "propertyNames"],
]);

/** Anthropic refuses bounds in a schema that it enforces. The model reads them in the description, and Pawl checks them. */
function boundsAsText(node: Fields): Fields {
  const entries = Object.entries(node);
  const bounds = entries.filter(([key]) => NOT_FOR_CLAUDE.has(key));
  if (bounds.length === 0) return node;
  const description = [node.description, JSON.stringify(Object.fromEntries(bounds))].filter(Boolean).join(" ");
  return { ...Object.fromEntries(entries.filter(([key]) => !NOT_FOR_CLAUDE.has(key))), description };
}

/** Whether the provider's strict mode needs every field to be required. */
export const requiresAllFields = (target: Target): boolean =>
  ["openai", "groq", "deepseek", "other"].includes(target.vendor) && claudeVersion(target) === undefined;

/** A schema in the form that the provider can enforce. `owner` names the tool or format, for an error. */
export function toStrictSchema(schema: Fields, target: Target, owner: string): Fields {
  if (target.vendor === "google" || target.vendor === "ollama") return schema;
  const fit = claudeVersion(target) !== undefined ? boundsAsText : requiresAllFields(target) ? allRequired : undefined;
  return mapSchema(mapSchema(schema, withoutIntersection), (node) =>
    fit ? fit(closed(node, owner)) : closed(node, owner),
  );
}

/** A schema and all the schemas that it stands for, through references and unions. */
function variantsOf(node: unknown, root: Fields, seen = new Set<unknown>()): Fields[] {
  if (!isPlainObject(node) || seen.has(node)) return [];
  seen.add(node);
  const { $ref, anyOf = [], oneOf = [], allOf = [] } = node as Fields;
  const path = typeof $ref === "string" ? $ref.split("/").slice(1) : undefined;
  const referred = path?.reduce<unknown>((at, key) => fieldsOf(at)[key], root);
  const inner = [referred, anyOf, oneOf, allOf].flat();
  return [node as Fields, ...inner.flatMap((each) => variantsOf(each, root, seen))];
}

const saysNull = (node: Fields): boolean =>
  [node.type, node.enum].flat().some((each) => each === "null" || each === null);

/** Whether an object can be of this branch of a union: it has just its fields, and the same tags. */
function fitsBranch(value: Fields, { properties }: Fields): boolean {
  const fields = Object.entries(fieldsOf(properties));
  const fitsTag = ([name, field]: [string, unknown]): boolean => {
    const { const: only, enum: tags = only === undefined ? undefined : [only] } = fieldsOf(field);
    return name in value && (value[name] === null || !Array.isArray(tags) || tags.includes(value[name]));
  };
  return fields.length === Object.keys(value).length && fields.every(fitsTag);
}

/**
 * Removes the nulls that a model wrote for optional fields in strict mode. `root` is the schema before it was made
 * strict.
 */
export function withoutFillerNulls(value: unknown, root: Fields, nodes: unknown[] = [root]): unknown {
  const variants = nodes.flatMap((node) => variantsOf(node, root));
  if (Array.isArray(value)) {
    const schemaAt = ({ prefixItems, items }: Fields, at: number): unknown =>
      fieldsOf(prefixItems)[at] ?? (Array.isArray(items) ? items[at] : items);
    return value.map((item, at) =>
      withoutFillerNulls(
        item,
        root,
        variants.map((node) => schemaAt(node, at)),
      ),
    );
  }
  if (!isPlainObject(value)) return value;
  const fitting = variants.filter((node) => fitsBranch(value as Fields, node));
  const branches = fitting.length > 0 ? fitting : variants;
  const kept = Object.entries(value as Fields).flatMap(([name, field]) => {
    const owners = branches.filter((node) => Object.hasOwn(fieldsOf(node.properties), name));
    const schemas = owners.map((node) => fieldsOf(node.properties)[name]);
    if (field !== null) return [[name, withoutFillerNulls(field, root, schemas)]];
    const isOptional = owners.some((node) => !requiredOf(node).includes(name));
    return isOptional && !schemas.flatMap((node) => variantsOf(node, root)).some(saysNull) ? [] : [[name, field]];
  });
  return Object.fromEntries(kept);
}
