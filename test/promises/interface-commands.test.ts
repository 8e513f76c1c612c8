// Every command line that the first release took is still taken, and means the same.
import test from 'ava';
import { withRoom, withSamples } from '../support/in-process.ts';
import { frozen } from './interface-frozen.ts';

/** A flag's key is its spellings, such as `-o, --option`. */
type Command = { args: string[]; flags: Record<string, 'switch' | 'value' | 'list'> };

const COMMANDS = Object.entries(frozen<Record<string, Command>>('commands.json'));

test('every flag is still a switch, a value or a list', async (t) => {
  const { rooms } = await withRoom(t);
  for (const [name, { flags }] of COMMANDS) {
    for (const [spellings, kind] of Object.entries({ ...flags, '--json': 'switch' })) {
      for (const flag of spellings.split(', ')) {
        // Only a flag that takes a value can be followed by an unknown flag.
        const once = `${flag} --unknown`;
        const line = `${name} -h ${{ switch: flag, value: once, list: `${once} ${once}` }[kind]}`;
        await t.notThrowsAsync(rooms(line), line);
      }
    }
  }
});

test('every command needs no more arguments than it did, and takes as many', async (t) => {
  const { rooms } = await withRoom(t);
  for (const [name, { args }] of COMMANDS) {
    const [usage = ''] = (await rooms(`help ${name}`)).split('\n');
    const now = usage.replace('[flags]', '').match(/<.*?>|\[.*?\]/g) ?? [];
    const needed = now.filter((arg) => arg.startsWith('<')).length;
    t.true(needed <= args.filter((arg) => !/[?.]$/.test(arg)).length, usage);
    const taken = usage.includes('…') ? Infinity : now.length;
    t.true(taken >= (args.at(-1)?.endsWith('...') ? Infinity : args.length), usage);
  }
});

const TEXTS = ['- tests pass', '-5', '-1.50', '007', '1e3', '0x10', 'true', '-', '---', '-rf'];
const FLAG_LIKE = ['--json', '--help', '-h', '--no-repo', '--to=all', '--'];

test('text stays as typed, as an argument and as a value', async (t) => {
  const { rooms, json } = await withRoom(t);
  const spaced = ['--force is gone', '-o and more', 'a=b,c', '--a b=c'];
  for (const text of [...TEXTS, ...spaced]) await rooms('tell shop', text, '--to', 'all');
  for (const text of FLAG_LIKE) await rooms('tell --to all shop --', text);
  const said = (await json('messages shop')).map(({ text }: { text: string }) => text);
  t.deepEqual(said, [...TEXTS, ...spaced, ...FLAG_LIKE]);

  for (const text of [...TEXTS, ...spaced, ...FLAG_LIKE]) {
    const options = ['-o', text, `--option=${text} too`, '--option', 'false'];
    const { id } = JSON.parse(await rooms('ask shop Which? --json --door one', ...options));
    const card = (await json('inbox')).find((it: { id: string }) => it.id === id);
    const labels = card.options.map(({ label }: { label: string }) => label);
    t.deepEqual(labels, [text, `${text} too`, 'false']);
  }
});

test('a flag that is the value of another flag has no effect of its own', async (t) => {
  const { rooms } = await withRoom(t);
  t.regex(await rooms('ask shop Which? --door one -o --json -o --help'), /^D01\b/);
});

test('a switch leaves the next word alone, and may be repeated', async (t) => {
  const { rooms, json } = await withRoom(t);
  for (const title of ['true', 'false', 'Survey']) {
    const { id } = await json(`add --research shop --research ${title}`);
    t.is((await json(`show shop ${id}`)).title, title);
  }
  t.is(JSON.parse(await rooms('status --json shop --json'))[0].room, 'shop');
});

test('--no-repo is a switch of its own, beside the list --repo', async (t) => {
  const { box, json } = await withRoom(t);
  const [api, web] = [box.repo('api'), box.repo('web')];
  t.deepEqual((await json('new --no-repo none None')).repos, []);
  t.deepEqual((await json(`new --repo ${api} both --repo=${web} Both`)).repos, [api, web]);
  const here = box.repo('here');
  t.deepEqual((await json('new here Here')).repos, [here]);
});

const EXIT_CODES: [number, string[]][] = [
  [0, ['', '--json', '--help', '-h', '--version', '-v', 'log --help', 'status export --yield']],
  [1, ['status nowhere', 'show export T99', 'log export D02 text', 'status search --yield']],
  [2, ['nonsense', 'status --nonsense', 'status -z', 'status --no-all', 'status --all=true']],
  [2, ['log export T02', 'log export T02 two words', 'add export Title --cap']],
  [2, ['add export Title --cap 1 --cap 2', 'state export lead --wait-for ever']],
];

test('the exit code is 0 for success, 1 for a refusal and 2 for a wrong command line', async (t) => {
  const { box } = await withSamples(t);
  for (const [expected, lines] of EXIT_CODES) {
    for (const line of lines) {
      const { code, stdout } = await box.run(line.match(/\S+/g) ?? []);
      t.is(code, expected, `rooms ${line}`);
      if (expected === 2) t.is(stdout, '', `rooms ${line}`);
    }
  }
});
