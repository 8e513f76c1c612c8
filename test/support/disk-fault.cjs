// Preloaded into a command to make its nth change to the disk, and every later one, go wrong.
// DISK_FAULT is `kill:<n>`, or an error code such as `ENOSPC:<n>`.
const fs = require('node:fs');

const [fault, at] = process.env.DISK_FAULT.split(':');
const home = process.env.HOME;
const changes = ['writeFileSync', 'appendFileSync', 'renameSync', 'fsyncSync', 'truncateSync'];
let count = 0;

for (const name of fault === 'kill' ? [...changes, 'rmSync'] : changes) {
  const real = fs[name];
  fs[name] = (target, content, ...rest) => {
    const isOurs = typeof target === 'number' ? target > 2 : String(target).startsWith(home);
    if (!isOurs || ++count < Number(at)) return real(target, content, ...rest);
    // A real fault can leave half of a write behind.
    if (name === 'writeFileSync' && typeof target === 'number' && fault !== 'EROFS') {
      fs.writeSync(target, Buffer.from(content).subarray(0, content.length / 2));
    }
    if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error(`${fault}: ${name}`), { code: fault });
  };
}
require('node:module').syncBuiltinESMExports();
