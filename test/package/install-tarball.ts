import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { demo } from '../../scripts/build-demo.mts';
import { buildSite } from '../../scripts/strapi-command.mts';

const root = path.dirname(demo);

/** Copies the demo out of the checkout, where it has the plugin from the tarball alone. */
export async function setup(project) {
  const site = fs.mkdtempSync(path.join(tmpdir(), 'task-manager-package-'));
  const remove = () => fs.rmSync(site, { recursive: true, force: true });
  try {
    copyDemo(site);
    execSync(`npm pack --silent --pack-destination "${site}"`, { cwd: root });
    const [tarball] = fs.globSync('*.tgz', { cwd: site });
    execSync(`npm install --prefer-offline --no-audit --no-fund --loglevel error ./${tarball}`, {
      cwd: site,
      stdio: 'inherit',
      timeout: 600_000,
    });
    await buildSite(site);
  } catch (error) {
    remove();
    throw error;
  }
  project.provide('siteFolder', site);
  return remove;
}

function copyDemo(site) {
  for (const entry of ['package.json', 'tsconfig.json', 'config', 'src']) {
    fs.cpSync(path.join(demo, entry), path.join(site, entry), { recursive: true });
  }
  fs.mkdirSync(path.join(site, 'public', 'uploads'), { recursive: true });

  // npm keeps these versions for what the site needs, and drops the rest.
  fs.copyFileSync(path.join(root, 'package-lock.json'), path.join(site, 'package-lock.json'));

  // Strapi must find the plugin among the site's dependencies by itself.
  const plugins = path.join(site, 'config', 'plugins.ts');
  fs.writeFileSync(plugins, fs.readFileSync(plugins, 'utf8').replace(/^ *resolve: .*\n/m, ''));
}
