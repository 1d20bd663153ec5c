import { decodeBase64, encodeBase64, HostBuffer } from "@pawl/base";
import { define, type Form } from "./form.ts";

function form<T, Data>(
  type: { name: string; prototype: T },
  pack: (value: T) => Data,
  unpack: (data: Data) => T,
): Form<T, Data> {
  return { tag: `$${type.name}`, prototype: type.prototype as object, pack, unpack };
}

const toBase64 = (view: ArrayBufferView): string =>
  encodeBase64(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));

/** Copies, because a small Buffer is a window on a pool that other data shares. */
const fromBase64 = (text: string): ArrayBuffer => new Uint8Array(decodeBase64(text)).buffer;

const VIEWS: { name: string; prototype: ArrayBufferView; new (buffer: ArrayBuffer): ArrayBufferView }[] = [
  Uint8Array,
  Uint8ClampedArray,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
];

const ERRORS = [Error, TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError, AggregateError];

type Fields = Record<string, unknown>;

/** An error's hidden fields (message, stack, cause), then its enumerable ones. */
type ErrorData = [hidden: Fields, enumerable: Fields];

function errorForm(type: { name: string; prototype: Error }): Form<Error, ErrorData> {
  const pack = (error: Error): ErrorData => {
    const data: ErrorData = [{}, {}];
    for (const key of Object.getOwnPropertyNames(error)) {
      const enumerable = Object.prototype.propertyIsEnumerable.call(error, key);
      define(data[enumerable ? 1 : 0], key, Reflect.get(error, key));
    }
    return data;
  };
  const unpack = ([hidden, enumerable]: ErrorData): Error => {
    const error: Error = Object.setPrototypeOf(new Error(), type.prototype);
    delete error.stack;
    for (const [key, value] of Object.entries(hidden)) define(error, key, value, false);
    for (const [key, value] of Object.entries(enumerable)) define(error, key, value);
    return error;
  };
  return { ...form(type, pack, unpack), locate: (steps) => steps.slice(1) };
}

const MAP: Form<Map<unknown, unknown>, [unknown, unknown][]> = {
  tag: "$Map",
  prototype: Map.prototype,
  pack: (map) => [...map],
  unpack: (entries) => new Map(entries),
  locate([position, side, ...rest], entries) {
    if (position === undefined) return [];
    const key = entries[position as number]?.[0];
    return [side === 1 && typeof key === "string" ? key : position, ...rest];
  },
};

const BARE_OBJECT: Form<Fields, Fields> = {
  tag: "$bare",
  prototype: null,
  pack: (object) => ({ ...object }),
  unpack: (fields) => Object.setPrototypeOf(fields, null),
};

const OBJECT_FORMS: Form[] = [
  MAP,
  form(
    Set,
    (set) => [...set],
    (members) => new Set(members),
  ),
  form(
    Date,
    (date) => date.getTime(),
    (time) => new Date(time),
  ),
  form(
    URL,
    (url) => url.href,
    (href) => new URL(href),
  ),
  form(
    RegExp,
    ({ source, flags, lastIndex }) => [source, flags, lastIndex] as const,
    ([source, flags, lastIndex]) => Object.assign(new RegExp(source, flags), { lastIndex }),
  ),
];

/** Makes a form that has no place for an instance's own properties refuse them. */
function withoutProperties<T, Data>(plain: Form<T, Data>): Form<T, Data> {
  function pack(value: T): Data {
    const [key] = Object.keys(value as object);
    if (key === undefined) return plain.pack(value);
    throw new Error(
      `it is a ${plain.tag.slice(1)} with the added property ${JSON.stringify(key)}. Put both in an object.`,
    );
  }
  return { ...plain, pack };
}

/** JavaScript's own classes. */
export const BUILT_IN_FORMS: Form[] = [
  BARE_OBJECT,
  ...OBJECT_FORMS.map(withoutProperties),
  form<ArrayBuffer, string>(ArrayBuffer, (buffer) => toBase64(new Uint8Array(buffer)), fromBase64),
  form<Uint8Array, string>({ name: "Buffer", prototype: HostBuffer.prototype }, toBase64, (text) =>
    HostBuffer.from(fromBase64(text)),
  ),
  ...VIEWS.map((View) => form(View, toBase64, (text) => new View(fromBase64(text)))),
  ...ERRORS.map(errorForm),
];
