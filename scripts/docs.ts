// `npm run docs`: rewrites the pages that are made from tables in the code.
import { writeFileSync } from 'node:fs';
import { commandsPage } from './docs/commands.ts';

writeFileSync('docs/commands.md', await commandsPage());
