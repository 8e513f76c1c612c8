// A second backend, which keeps every record in one JSON file, as a service would in a table.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export default function singleFileBackend({ home }) {
  const file = join(home, 'records.json');
  const load = () => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});
  return {
    async list(folder) {
      const prefix = folder && `${folder}/`;
      const inside = Object.keys(load())
        .filter((path) => path.startsWith(prefix))
        .map((path) => path.slice(prefix.length).split('/'));
      const names = (parts) => [...new Set(parts.map(([name]) => name))];
      return {
        files: names(inside.filter((parts) => parts.length === 1)),
        folders: names(inside.filter((parts) => parts.length > 1)),
      };
    },
    async read(path) {
      const content = load()[path];
      return content === undefined ? undefined : Buffer.from(content, 'base64');
    },
    async write(path, content) {
      const records = { ...load(), [path]: Buffer.from(content).toString('base64') };
      mkdirSync(home, { recursive: true });
      writeFileSync(`${file}.next`, JSON.stringify(records));
      renameSync(`${file}.next`, file);
    },
    watch(onChange) {
      let seen = load();
      const timer = setInterval(() => {
        const [before, now] = [seen, load()];
        seen = now;
        for (const path of Object.keys(now)) if (now[path] !== before[path]) onChange(path);
      }, 20);
      return () => clearInterval(timer);
    },
  };
}
