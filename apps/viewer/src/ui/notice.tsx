import { Component, type ReactNode } from "react";
import { Button, IconButton } from "./button.tsx";
import { Icon, type IconName } from "./icon.tsx";

/** The text of whatever was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Fills a pane that has nothing to show, and says why. */
export function Empty(props: { icon: IconName; title: string; children?: ReactNode; action?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon name={props.icon} />
      </span>
      <h2>{props.title}</h2>
      {props.children && <p>{props.children}</p>}
      {props.action}
    </div>
  );
}

/** Fills a pane whose content could not be had. */
export function Failure(props: { title: string; error: unknown; onRetry: () => void }): ReactNode {
  const action = (
    <Button icon="retry" onClick={props.onRetry}>
      Try again
    </Button>
  );
  return (
    <Empty icon="alert" title={props.title} action={action}>
      {messageOf(props.error)}
    </Empty>
  );
}

/** An error in one line, or nothing when there is none. */
export function Problem({ error }: { error: unknown }): ReactNode {
  if (error === undefined) return null;
  return (
    <p className="problem" role="alert">
      <Icon name="alert" />
      <span>{messageOf(error)}</span>
    </p>
  );
}

/** News that is no fault, until it is dismissed. */
export function Notice({ text, dismiss }: { text: string; dismiss: () => void }): ReactNode {
  return (
    <p className="note" role="status">
      <span>{text}</span>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </p>
  );
}

/** Keeps a pane that fails to draw from taking the page with it. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (error === undefined) return this.props.children;
    return (
      <Failure title="This could not be drawn" error={error} onRetry={() => this.setState({ error: undefined })} />
    );
  }
}
