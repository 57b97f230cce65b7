import { build } from 'rolldown';

// A few files load in half the time of two hundred, and every boot of the site pays for that.
await build({
  platform: 'node',
  external: /^[^./]/,
  input: {
    index: './server/index.ts',
    'strapi-server': './strapi-server.ts',
    'cli/main': './server/cli/main.ts',
    // Processes and threads, which the code finds beside itself under these names.
    'child-main': './server/runners/process/child-main.ts',
    watchdog: './server/runners/process/watchdog.ts',
    'parser-thread': './server/mail/replies/parser-thread.ts',
    'export-main': './server/task-classes/backup/export-main.ts',
  },
  output: { dir: 'dist/server', format: 'cjs', exports: 'named', strict: true, esModule: true },
});
