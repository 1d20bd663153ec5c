import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  icon?: IconName;
  tone?: "primary" | "danger" | "quiet";
}

/** A button with a caption. */
export function Button({ icon, tone, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className="button" data-tone={tone} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that shows only an icon. `label` is its name and its tooltip. */
export function IconButton({ icon, tone, label, ...rest }: ButtonProps & { icon: IconName; label: string }): ReactNode {
  return (
    <button type="button" className="icon-button" data-tone={tone} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** Copies text, and shows for a moment whether that worked. */
export function CopyButton(props: { label: string; icon?: IconName; text: () => string }): ReactNode {
  const [outcome, setOutcome] = useState<IconName>();
  useEffect(() => {
    if (outcome === undefined) return;
    const timer = setTimeout(() => setOutcome(undefined), 1200);
    return () => clearTimeout(timer);
  }, [outcome]);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(props.text());
      setOutcome("check");
    } catch {
      setOutcome("alert");
    }
  }
  return <IconButton icon={outcome ?? props.icon ?? "copy"} label={props.label} onClick={copy} />;
}

/** A row of choices of which one is on. */
export function Segments<Choice extends string>(props: {
  choices: readonly Choice[];
  value: Choice | undefined;
  onChange: (choice: Choice) => void;
}): ReactNode {
  return (
    <span className="segments">
      {props.choices.map((choice) => (
        <button type="button" key={choice} aria-pressed={choice === props.value} onClick={() => props.onChange(choice)}>
          {choice}
        </button>
      ))}
    </span>
  );
}
