// `npm run bundle`: makes the bundle unless it is up to date, and prints its folder.
import { muslFault } from './bundle/musl.js';

try {
  const { makeBundle } = await import('./bundle/make.js');
  console.log(await makeBundle());
} catch (error) {
  const cause = error instanceof Error ? error.message : error;
  console.error(
    `rooms: ${muslFault() ?? `cannot prepare itself: ${cause}. Run npm install in its folder.`}`,
  );
  // Node 20 would report a failed import a second time, with its stack.
  process.exit(1);
}
