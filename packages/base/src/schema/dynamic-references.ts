import type { Schema as Subschema } from "@cfworker/json-schema";
import { mapSubschemas } from "./subschemas.ts";

/** The validator's index of a document, by absolute URI. */
export type SchemasByUri = Record<string, Subschema | boolean>;

/** For each `$dynamicAnchor` name, the URI of the outermost such anchor on the path to a subschema. */
type DynamicScope = Readonly<Record<string, string>>;

const resourceOf = (schema: Subschema): string => String(schema.__absolute_uri__).replace(/#.*/s, "");

/**
 * Resolves `$dynamicRef`, which the validator does not support. Its target depends on the path that reaches it, so each
 * referenced subschema is copied once per path, linked with plain `$ref`s, and added to `byUri`.
 */
export function bindDynamicReferences(root: Subschema, byUri: SchemasByUri): Subschema {
  const parts = Object.values(byUri).filter((part) => typeof part === "object");
  const anchors = new Map<string, DynamicScope>();
  for (const part of parts.filter(({ $dynamicAnchor }) => typeof $dynamicAnchor === "string")) {
    const resource = resourceOf(part);
    const uri = `${resource}#${part.$dynamicAnchor}`;
    byUri[uri] = part;
    anchors.set(resource, { ...anchors.get(resource), [part.$dynamicAnchor]: uri });
  }
  if (!parts.some(({ $dynamicRef }) => typeof $dynamicRef === "string")) return root;

  function link(referrer: Subschema, uri: string, scope: DynamicScope): Subschema {
    const target = byUri[uri];
    const value = typeof target === "object" ? `${uri} ${Object.values(scope).sort()}` : uri;
    if (typeof target === "object" && !(value in byUri)) {
      // Reserve the URI before copying, because the target may refer back to it.
      byUri[value] = true;
      byUri[value] = bind(target, scope);
    }
    return Object.defineProperty(referrer, "__absolute_ref__", { value });
  }

  function bind(schema: Subschema, outer: DynamicScope): Subschema {
    const scope = { ...anchors.get(resourceOf(schema)), ...outer };
    const { $defs: _, definitions: __, ...checks } = schema;
    const copy: Subschema = mapSubschemas(checks, (inner) => bind(inner, scope));
    if (schema.__absolute_ref__ !== undefined) link(copy, schema.__absolute_ref__, scope);
    if (typeof schema.$dynamicRef !== "string") return copy;
    const $ref = schema.$dynamicRef;
    const uri = ($ref.startsWith("#") ? resourceOf(schema) + $ref : new URL($ref, resourceOf(schema)).href).replace(
      /#$/,
      "",
    );
    const first = byUri[uri];
    if (first === undefined) throw new Error(`$dynamicRef ${JSON.stringify($ref)} points at nothing in this schema`);
    const name = typeof first === "object" && uri.endsWith(`#${first.$dynamicAnchor}`) ? first.$dynamicAnchor : "";
    copy.allOf = [...(copy.allOf ?? []), link({ $ref }, scope[name] ?? uri, scope)];
    return copy;
  }

  return bind(root, {});
}
