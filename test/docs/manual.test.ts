import { spawnSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire, stripTypeScriptTypes } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { samplesIn } from '../support/samples.mts';
import { ROOT } from '../support/site.mts';

const pages = globSync(['*.md', 'docs/*.md'], { cwd: ROOT });
const samples = pages.flatMap((page) =>
  samplesIn(page, 'ts').map((code, index) => ({ name: `${page}-${index + 1}`, code })),
);

const IN_SCOPE = `
declare const strapi: import('@strapi/strapi').Core.Strapi;
declare const tasks: import('strapi-plugin-task-manager').TaskManager;
declare const z: typeof import('strapi-plugin-task-manager').z;
`;

test('every TypeScript sample compiles', () => {
  // Inside the checkout, where the package can import itself by name.
  const folder = join(ROOT, '.tmp', `samples-${crypto.randomUUID()}`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'docs'), { recursive: true });
  for (const { name, code } of samples) writeFileSync(join(folder, `${name}.mts`), code);
  writeFileSync(join(folder, 'in-scope.d.ts'), IN_SCOPE);
  const compilerOptions = {
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    types: ['node'],
    module: 'nodenext',
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));

  const tsc = join(ROOT, 'node_modules/typescript-7/bin/tsc');
  const { stdout, status } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: 'utf8' });
  expect(samples.length).toBeGreaterThan(20);
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test.each(samples.filter(({ code }) => code.startsWith('// config/plugins.ts')))(
  'the plugin accepts the configuration in $name',
  async ({ code }) => {
    const source = encodeURIComponent(stripTypeScriptTypes(code));
    const { default: exported } = await import(`data:text/javascript,${source}`);
    const env = (name, fallback) =>
      fallback ?? `${name.toLowerCase()}-of-at-least-thirty-two-characters`;
    const plugins = typeof exported === 'function' ? exported({ env }) : exported;
    const { config } = createRequire(import.meta.url)(
      'strapi-plugin-task-manager/strapi-server',
    ).default;
    expect(() => config.validator(plugins['task-manager'].config)).not.toThrow();
  },
);

test.each(pages)('the links in %s lead somewhere', (page) => {
  const read = (file) => readFileSync(file, 'utf8');
  const anchorsIn = (file) =>
    Array.from(read(file).matchAll(/^#+ (.*)$/gm), ([, title]) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = read(join(ROOT, page)).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g);
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(ROOT, dirname(page), path) : join(ROOT, page);
    return !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
  });
  expect(Array.from(broken, ([link]) => link)).toEqual([]);
});
