import type { Form } from "./form.ts";

/** Stands in for LangChain's class, which has no method, until this process has stored an instance of that. */
class Document {}

let prototype: object = Document.prototype;

/** LangChain's `Document`. Pawl does not import LangChain, so it knows the class only from its instances. */
export const DOCUMENT_FORM: Form<object, object> = {
  tag: "$Document",
  prototype,
  pack(document) {
    prototype = Object.getPrototypeOf(document);
    return { ...document };
  },
  unpack: (fields) => Object.assign(Object.create(prototype), fields),
};
