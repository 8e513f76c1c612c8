// `npm run check`: lint and format, types, and the direction of imports.
import { existsSync } from 'node:fs';
import { runOrExit } from './setup/run.js';

runOrExit('biome', ['check', '--error-on-warnings']);
runOrExit('tsc', []);
if (existsSync('web/page/tsconfig.json')) runOrExit('tsc', ['--project', 'web/page']);
runOrExit(process.execPath, ['scripts/check-imports.js']);
