// `npm run bundle`: makes the bundle unless it is up to date, and prints its folder.
try {
  const { makeBundle } = await import('./bundle/make.js');
  console.log(await makeBundle());
} catch (error) {
  const cause = error instanceof Error ? error.message : error;
  console.error(`rooms: cannot prepare itself: ${cause}. Run npm install in its folder.`);
  process.exitCode = 1;
}
