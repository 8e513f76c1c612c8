#!/usr/bin/env node
// The launcher: runs the bundle, and makes it first when it is missing or out of date.
import { pathToFileURL } from 'node:url';
import { currentEntry } from '../scripts/bundle/store.js';

async function freshEntry() {
  try {
    const { makeBundle } = await import('../scripts/bundle/make.js');
    return await makeBundle();
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    console.error(`rooms: cannot prepare itself: ${cause}. Run npm install in its folder.`);
    process.exit(1);
  }
}

await import(pathToFileURL(currentEntry() ?? (await freshEntry())).href);
