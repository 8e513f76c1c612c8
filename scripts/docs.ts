// `npm run docs`: rewrites the pages that are made from tables in the code.
import { writeFileSync } from 'node:fs';
import { commandsPage } from './docs/commands.ts';
import { keysPage } from './docs/keys.ts';

writeFileSync('docs/keys.md', keysPage());
writeFileSync('docs/commands.md', await commandsPage());
