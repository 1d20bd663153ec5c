import type { ReactNode } from "react";
import { Segments } from "../ui/button.tsx";
import { parseJson } from "../values/json.ts";
import { VERBATIM } from "./schema-fields.tsx";

/** What was typed for a value that has no schema, and how to read it. */
export interface TextOrJson {
  format: "Text" | "JSON";
  text: string;
}

/** The value to send. Throws an error that starts with `name` if the JSON is invalid. */
export const readTextOrJson = ({ format, text }: TextOrJson, name: string): unknown =>
  format === "JSON" ? parseJson(text, name) : text;

interface Props {
  value: TextOrJson;
  onChange: (change: Partial<TextOrJson>) => void;
}

/** The switch between text and JSON, which goes among a form's buttons. */
export function FormatSwitch({ value, onChange }: Props): ReactNode {
  return <Segments choices={["Text", "JSON"]} value={value.format} onChange={(format) => onChange({ format })} />;
}

/** The box to type in. */
export function TextOrJsonBox(props: Props & { label: string; placeholder: string }): ReactNode {
  const { value, onChange, label, placeholder } = props;
  return (
    <textarea
      rows={1}
      {...(value.format === "JSON" && { ...VERBATIM, className: "code" })}
      aria-label={label}
      placeholder={placeholder}
      value={value.text}
      onChange={(event) => onChange({ text: event.target.value })}
    />
  );
}
