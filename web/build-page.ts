// Builds the page into one HTML file, in memory, so that a read-only install serves it too.
// Script and styles are inline: at `/rooms` with no slash, a relative address would miss them.
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { installRoot, requireUnbundled } from '../src/base/install.ts';

export type BuiltPage = { html: string; gzipped: Uint8Array<ArrayBuffer>; policy: string };

export const LIGHT_GROUND = '#f3f3f6';
const DARK_GROUND = '#0c0c10';

export async function buildPage(): Promise<BuiltPage> {
  const { script, styles } = await compile();
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content">
<meta name="theme-color" content="${LIGHT_GROUND}" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="${DARK_GROUND}" media="(prefers-color-scheme: dark)">
<title>Rooms</title>
<style>${styles}</style>
<script type="module">${script}</script>
</head>
<body></body>
</html>
`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(styles)}`,
    ...['connect-src', 'img-src', 'manifest-src'].map((name) => `${name} 'self'`),
    ...['base-uri', 'form-action', 'frame-ancestors'].map((name) => `${name} 'none'`),
  ].join('; ');
  return { html, gzipped: new Uint8Array(gzipSync(html)), policy };
}

async function compile(): Promise<{ script: string; styles: string }> {
  const esbuild = requireUnbundled<typeof import('esbuild')>('esbuild');
  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: installRoot,
      entryPoints: ['web/page/main.tsx', 'web/page/styles/index.css'],
      outdir: 'unwritten',
      write: false,
      bundle: true,
      minify: true,
      format: 'esm',
      target: ['safari16.4', 'chrome110', 'firefox115'],
      // Given here, so that a checkout builds like an installed copy, whose tsconfig is ignored.
      tsconfigRaw: { compilerOptions: { jsx: 'react-jsx', jsxImportSource: 'preact' } },
      logLevel: 'silent',
    });
    const textOf = (ending: string) =>
      outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
    return { script: textOf('.js'), styles: textOf('.css') };
  } finally {
    await esbuild.stop();
  }
}

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
