import { type ReactNode, useId } from "react";
import { prettyJson, preview } from "../values/json.ts";
import { type Draft, type Field, fieldsOf, type Schema } from "./fields.ts";

function hintOf({ kind, schema }: Field): string {
  if (typeof schema.default === "string") return schema.default;
  if (schema.default !== undefined) return preview(schema.default);
  if (kind === "json") return schema.type === "array" ? "[ … ]" : "{ … }";
  return kind === "any" ? "Text or JSON" : "";
}

function FieldInput(props: { field: Field; text: string; onChange: (text: string) => void }): ReactNode {
  const { field } = props;
  const id = useId();
  const control = {
    id,
    value: props.text,
    onChange: (event: { target: { value: string } }) => props.onChange(event.target.value),
  };
  return (
    <div className="field">
      <span className="field-head">
        <label htmlFor={id}>{field.name}</label>
        <small>{[field.schema.type, field.required && "required"].filter(Boolean).join(" · ")}</small>
      </span>
      {field.kind === "choice" ? (
        <select {...control}>
          <option value="">{hintOf(field) || "Choose…"}</option>
          {field.choices.map((choice) => (
            <option key={prettyJson(choice)} value={prettyJson(choice)}>
              {String(choice)}
            </option>
          ))}
        </select>
      ) : field.kind === "number" ? (
        <input {...control} inputMode="decimal" placeholder={hintOf(field)} />
      ) : (
        <textarea {...control} rows={1} className={field.kind === "json" ? "code" : ""} placeholder={hintOf(field)} />
      )}
      {field.schema.description && <small>{field.schema.description}</small>}
    </div>
  );
}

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
