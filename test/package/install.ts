import { exec } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { demo } from '../../scripts/build-demo.mts';
import { buildSite } from '../../scripts/strapi-command.mts';

const root = path.dirname(demo);
const readJson = (...file) => JSON.parse(fs.readFileSync(path.join(...file), 'utf8'));
const strapiVersion = readJson(root, 'node_modules/@strapi/strapi/package.json').version;

/**
 * Installs Strapi and then the plugin into a folder outside the checkout. The sites that the tests
 * use lie in that folder, and share its packages. PACKAGE_SOURCE=git installs the last commit.
 */
export async function setup(project) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'task-manager-package-'));
  const remove = () => fs.rmSync(folder, { recursive: true, force: true });
  const run = (command, cwd = folder) => promisify(exec)(command, { cwd, timeout: 600_000 });
  const install = (what = '') => run(`npm install --prefer-offline --no-audit --no-fund ${what}`);
  try {
    fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(freshManifest()));
    // npm keeps these versions for what the site needs, and drops the rest.
    fs.copyFileSync(path.join(root, 'package-lock.json'), path.join(folder, 'package-lock.json'));
    await install();

    const packed = await run(`npm pack --json --silent --pack-destination "${folder}"`, root);
    const [{ filename, files }] = Object.values(JSON.parse(packed.stdout));
    const isGit = process.env.PACKAGE_SOURCE === 'git';
    const source = isGit ? `--allow-git=root git+${pathToFileURL(root)}` : `./${filename}`;
    const { stderr } = await install(source);

    await run(`npm pack --silent create-strapi-app@${strapiVersion}`);
    await run(`tar xf create-strapi-app-${strapiVersion}.tgz package/templates`);
    await buildSite(copyDemo(folder));

    project.provide('siteFolder', path.join(folder, 'demo'));
    project.provide('installed', {
      folder,
      warnings: stderr,
      files: files.map((file) => file.path),
    });
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}

/** What create-strapi-app writes, less its Strapi Cloud plugin. */
function freshManifest() {
  return {
    name: 'fresh-site',
    private: true,
    dependencies: {
      ...readJson(demo, 'package.json').dependencies,
      '@strapi/strapi': strapiVersion,
      '@strapi/plugin-users-permissions': strapiVersion,
    },
    devDependencies: {
      '@types/node': '^26',
      '@types/react': '^18',
      '@types/react-dom': '^18',
      typescript: '^5',
    },
    strapi: { telemetryDisabled: true },
  };
}

function copyDemo(folder) {
  const site = path.join(folder, 'demo');
  for (const entry of ['favicon.png', 'tsconfig.json', 'config', 'src']) {
    fs.cpSync(path.join(demo, entry), path.join(site, entry), { recursive: true });
  }
  fs.mkdirSync(path.join(site, 'public', 'uploads'), { recursive: true });

  // Strapi must find the plugin among the site's dependencies by itself.
  const manifest = readJson(demo, 'package.json');
  manifest.dependencies['strapi-plugin-task-manager'] = '*';
  fs.writeFileSync(path.join(site, 'package.json'), JSON.stringify(manifest));
  const plugins = path.join(site, 'config', 'plugins.ts');
  fs.writeFileSync(plugins, fs.readFileSync(plugins, 'utf8').replace(/^ *resolve: .*\n/m, ''));
  return site;
}
