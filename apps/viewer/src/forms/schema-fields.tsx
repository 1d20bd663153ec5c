import { type ReactNode, useId } from "react";
import { prettyJson, preview } from "../values/json.ts";
import { type Draft, type Field, fieldsOf, NULL_TEXT, readAny, type Schema } from "./fields.ts";

function hintOf({ kind, schema, types, required }: Field): string {
  if (required && types.includes("null")) return "null";
  if (typeof schema.default === "string") return schema.default;
  if (schema.default !== undefined) return preview(schema.default);
  if (kind === "json") return types.includes("array") ? "[ … ]" : types.includes("object") ? "{ … }" : "JSON";
  return kind === "any" ? "Text or JSON" : "";
}

/** What a field that takes several types makes of its text, so that this is no surprise. */
function readingOf(field: Field, text: string): string | undefined {
  if (field.kind !== "any" || text === "" || /^\s*[[{]/.test(text)) return undefined;
  const value = readAny(field, text);
  if (typeof value === "string") return value === text ? "Sent as text." : "Sent as text, without the quotes.";
  return `Sent as ${typeof value === "number" ? "a number" : value}. For text, put it in double quotes.`;
}

/** Text shows bare, unless that would hide it or make it look like another choice. */
function labelOf(choice: unknown, { types }: Field): string {
  const bare = typeof choice === "string" && choice.trim() !== "" && choice !== "null";
  return bare && types.every((type) => type === "string" || type === "null") ? choice : JSON.stringify(choice);
}

function FieldInput(props: { field: Field; text: string; onChange: (text: string) => void }): ReactNode {
  const { field, text, onChange } = props;
  const id = useId();
  const isNull = text === NULL_TEXT;
  const control = {
    id,
    value: isNull ? "" : text,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const placeholder = isNull ? "null" : hintOf(field);
  const listed = text === "" || field.choices.some((choice) => prettyJson(choice) === text);
  const reading = readingOf(field, text);
  return (
    <div className="field">
      <span className="field-head">
        <label htmlFor={id}>{field.name}</label>
        <small>{[field.types.join(" or "), field.required && "required"].filter(Boolean).join(" · ")}</small>
        {field.kind === "text" && field.types.includes("null") && !isNull && (
          <button type="button" className="more" onClick={() => onChange(NULL_TEXT)}>
            Set to null
          </button>
        )}
      </span>
      {field.kind === "choice" ? (
        <select {...control}>
          <option value="">{placeholder || "Choose…"}</option>
          {!listed && <option>{text}</option>}
          {field.choices.map((choice) => (
            <option key={prettyJson(choice)} value={prettyJson(choice)}>
              {labelOf(choice, field)}
            </option>
          ))}
        </select>
      ) : field.kind === "number" ? (
        <input {...control} inputMode="decimal" placeholder={placeholder} />
      ) : (
        <textarea
          {...control}
          {...(field.kind !== "text" && VERBATIM)}
          rows={1}
          className={field.kind === "json" ? "code" : ""}
          placeholder={placeholder}
        />
      )}
      {reading && <small>{reading}</small>}
      {field.schema.description && <small>{field.schema.description}</small>}
    </div>
  );
}

/** Keeps a phone from curling the quotes of JSON, or changing its words. */
export const VERBATIM = { spellCheck: false, autoCapitalize: "off", autoCorrect: "off" } as const;

/** The inputs that a JSON Schema calls for. */
export function SchemaFields(props: { schema: Schema; draft: Draft; onChange: (draft: Draft) => void }): ReactNode {
  return fieldsOf(props.schema).map((field) => (
    <FieldInput
      key={field.name}
      field={field}
      text={props.draft.get(field.name) ?? ""}
      onChange={(text) => props.onChange(new Map(props.draft).set(field.name, text))}
    />
  ));
}
