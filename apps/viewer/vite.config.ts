import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

function hashOf(html: string, element: RegExp): string {
  const code = element.exec(html)?.[1];
  if (code === undefined) throw new Error(`The viewer's page has nothing inline that matches ${element}.`);
  return `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
}

/** Names the page viewer.html, and lets it run only its own script and style and talk only to its own server. */
function sealedPage(): Plugin {
  return {
    name: "pawl:sealed-page",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const page = bundle["index.html"];
        if (page?.type !== "asset") throw new Error("The viewer's build made no page.");
        const html = String(page.source);
        const policy = [
          "default-src 'none'",
          `script-src ${hashOf(html, /<script[^>]*>(.*?)<\/script>/s)}`,
          `style-src ${hashOf(html, /<\/script>\s*<style[^>]*>(.*?)<\/style>/s)}`,
          "connect-src 'self'",
          "img-src data:",
          "base-uri 'none'",
          "form-action 'none'",
        ];
        delete bundle["index.html"];
        const source = html.replace("POLICY", policy.join("; "));
        this.emitFile({ type: "asset", fileName: "viewer.html", source });
        // The package holds the page as a module, which every loader and bundler can follow.
        const module = `exports.html = ${JSON.stringify(source)};\n`;
        this.emitFile({ type: "asset", fileName: "viewer-page.cjs", source: module });
      },
    },
  };
}

export default defineConfig({
  plugins: [viteSingleFile(), sealedPage()],
  // A git install has no workspace links.
  resolve: {
    alias: {
      "@pawl/trace/format": fileURLToPath(new URL("../../packages/trace/src/format-entry.ts", import.meta.url)),
      "@pawl/base/fold-case": fileURLToPath(new URL("../../packages/base/src/fold-case.ts", import.meta.url)),
      "@pawl/base/usage": fileURLToPath(new URL("../../packages/base/src/usage.ts", import.meta.url)),
    },
  },
  logLevel: "warn",
  build: {
    outDir: "../../dist",
    emptyOutDir: false,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    modulePreload: false,
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "viewer-licenses.md" },
  },
});
