import type { ReactNode } from "react";
import { PageTools } from "./page-tools.tsx";

interface PageProps {
  /** What comes before the title. */
  lead: ReactNode;
  title: string;
  subtitle?: string;
  /** What follows the title, and what sits at the far end of the header. */
  summary?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** The header and body that every page has. */
export function Page({ lead, title, subtitle, summary, actions, children }: PageProps): ReactNode {
  return (
    <main className="page">
      <title>{`${title} · Pawl`}</title>
      <header className="page-header">
        <div className="page-title">
          {lead}
          <h1 className="clip">{title}</h1>
          {subtitle && <span className="subtitle clip">{subtitle}</span>}
          {summary}
        </div>
        <div className="page-actions">
          {actions}
          <PageTools />
        </div>
      </header>
      {children}
    </main>
  );
}
