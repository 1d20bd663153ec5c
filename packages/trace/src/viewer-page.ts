// Only for a checkout, which needs no build. The built package has dist/viewer-page.cjs in this file's place.
const builder = new URL("../../../apps/viewer/build.ts", import.meta.url).href;
const { buildViewer }: { buildViewer(): Promise<string> } = await import(builder);

export const html: string = await buildViewer();
