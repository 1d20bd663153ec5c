import { useEffect, useState } from "react";

const TYPING_MS = 250;

/** A field's text, trimmed, as it was when the person last paused. */
export function useDebouncedText(typed: string): string {
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setText(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return text;
}
