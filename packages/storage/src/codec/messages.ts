import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  HumanMessage,
  inAdoptedClass,
  RemoveMessage,
  SystemMessage,
  ToolMessage,
  withOwnClasses,
} from "@pawl/messages";
import { define, type Form } from "./form.ts";

type Fields = Record<string, unknown>;

/** The content, the id (`null` for none), and whichever other fields are not empty. */
type MessageData = [content: unknown, id: unknown, others?: Fields];

function isEmptyLike(blank: unknown, value: unknown): boolean {
  if (typeof blank !== "object" || typeof value !== "object" || value === null) return false;
  return Object.getPrototypeOf(value) === Object.getPrototypeOf(blank) && Object.keys(value).length === 0;
}

function messageForm(tag: string, create: () => BaseMessage): Form<BaseMessage, MessageData> {
  const blank = withOwnClasses(create);
  return {
    tag,
    prototype: Object.getPrototypeOf(blank),
    pack(message) {
      const others: Fields = {};
      let plain = true;
      for (const [key, value] of Object.entries(message)) {
        if (key === "content" || (key === "id" && value != null)) continue;
        if (key === "type" ? value === blank.type : isEmptyLike(Reflect.get(blank, key), value)) continue;
        define(others, key, value);
        plain = false;
      }
      return plain ? [message.content, message.id ?? null] : [message.content, message.id ?? null, others];
    },
    unpack([content, id, others]) {
      const message = withOwnClasses(create);
      message.content = content as BaseMessage["content"];
      if (id !== null) message.id = id as string;
      for (const key in others) define(message, key, others[key]);
      return inAdoptedClass(message);
    },
    locate: ([position, ...rest]) => (position === 0 ? ["content", ...rest] : rest),
  };
}

/** Pawl's messages. The tags are written out, because a bundler may rename a class. */
export const MESSAGE_FORMS: Form[] = [
  messageForm("$human", () => new HumanMessage("")),
  messageForm("$ai", () => new AIMessage("")),
  messageForm("$system", () => new SystemMessage("")),
  messageForm("$tool", () => new ToolMessage("", "")),
  messageForm("$remove", () => new RemoveMessage({ id: "" })),
  messageForm("$chunk", () => new AIMessageChunk("")),
];
