// The page itself, its manifest and its icons. None holds anything from a record, so a device
// that is not let in gets the same page, which then says how to get in.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import { installRoot } from '../src/base/install.ts';
import type { PageEnv } from './api/guard.ts';
import { type BuiltPage, LIGHT_GROUND } from './build-page.ts';

const ICONS = [
  { src: 'icon.svg', type: 'image/svg+xml', sizes: 'any', purpose: 'any maskable' },
  { src: 'icon.png', type: 'image/png', sizes: '512x512', purpose: 'any maskable' },
];

const MANIFEST = {
  name: 'Rooms',
  description: 'Everything that needs you, across your rooms',
  start_url: './',
  scope: './',
  display: 'standalone',
  background_color: LIGHT_GROUND,
  theme_color: LIGHT_GROUND,
  icons: ICONS,
};

export function fileRoutes({ html, gzipped, policy }: BuiltPage): Hono<PageEnv> {
  const routes = new Hono<PageEnv>();
  routes.get('/', (c) => {
    c.status(c.var.access ? 200 : 403);
    c.header('content-type', 'text/html; charset=utf-8');
    c.header('content-security-policy', policy);
    if (!/\bgzip\b/.test(c.req.header('accept-encoding') ?? '')) return c.body(html);
    c.header('content-encoding', 'gzip');
    return c.body(gzipped);
  });
  routes.get('/manifest.webmanifest', (c) =>
    c.body(JSON.stringify(MANIFEST), 200, { 'content-type': 'application/manifest+json' }),
  );
  for (const { src, type } of ICONS) {
    routes.get(`/${src}`, (c) => {
      const bytes = new Uint8Array(readFileSync(join(installRoot, 'web/static', src)));
      return c.body(bytes, 200, { 'content-type': type, 'cache-control': 'max-age=86400' });
    });
  }
  return routes;
}
