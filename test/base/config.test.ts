import test from 'ava';
import { readConfig } from '../../src/base/config.ts';
import { Sandbox } from '../support/sandbox.ts';

const read = (t, text) => readConfig(new Sandbox(t).configure(text));

test('a config with a BOM, CRLF, comments and trailing commas is merged over the defaults', (t) => {
  const text =
    '\ufeff{ // mine\r\n"tiers": {"standard": {"effort": "high",}, /* new */ "deep": {"model": "m"}},}';
  t.like(read(t, text), {
    tiers: { standard: { model: 'sonnet', effort: 'high' }, deep: { model: 'm' } },
    provisionalMinutes: 60,
    warnings: [],
  });
  t.is(read(t, '').hallMonitor.maxThreads, 4);
});

const WRONG = {
  '{"provisionalMinutes": 5}': 'provisionalMinutes must be at least 30',
  '{"hallMonitor": {"maxThreads": "4"}}': 'hallMonitor.maxThreads must be a',
  '{"worker": {"permissionMode": "yolo"}}': 'worker.permissionMode must be plan',
  '{"worker": {"tier": "deep"}}': 'worker.tier must be one of light',
  '{"backends": {"mine": {"command": []}}}': 'backends.mine.command must not be empty',
  '[]': 'must be a set of keys',
  '{\n"a": 1\n"b": 2}': 'line 3',
};

test('a wrong value names the file and the key', (t) => {
  for (const [text, complaint] of Object.entries(WRONG)) {
    const [message = ''] = read(t, text).warnings;
    t.true(message.includes('config.json') && message.includes(complaint), message);
  }
});

test('a wrong value is left out alone, and no permission is guessed', (t) => {
  const config = read(t, {
    provisionalMinutes: 5,
    worker: { permissionMode: 'yolo', tier: 'light' },
    targets: { good: { ssh: 'a' }, bad: { ssh: 'b', ssh_options: 'c' } },
    transport: { kind: 'nats', tls: { ca_file: 4 } },
  });
  t.like(config, { provisionalMinutes: 60, transport: undefined, worker: { tier: 'light' } });
  t.deepEqual(Object.keys(config.targets), ['good']);
  t.is(config.lead.permissionMode, 'auto');
  t.throws(() => config.worker.permissionMode, { message: /worker.permissionMode must be/ });
  t.throws(() => read(t, '{"lead": {"model" "m"').lead.allowedTools, { message: /not valid JSON/ });
});

test('an unknown key is a warning with a suggestion', (t) => {
  const { warnings } = read(t, '{"teirs": {}, "tiers": {"deep": {"modle": "m"}}}');
  t.regex(warnings.join('\n'), /"tiers.deep.modle".*Did you mean "model"/);
  t.regex(warnings.join('\n'), /"teirs".*Did you mean "tiers"/);
});
