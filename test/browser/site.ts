import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { inject } from 'vitest';
import { freePort } from '../../scripts/free-port.mts';
import { ensureSecrets } from '../../scripts/secrets.mts';
import { spawnStrapi, waitUntilUp } from '../../scripts/strapi-command.mts';

/** The built site, in a process of its own, on a temporary database with its own secrets. */
export class Site {
  scratch = mkdtempSync(path.join(tmpdir(), 'task-manager-browser-'));
  login = ensureSecrets(path.join(this.scratch, '.env'));
  origin = '';
  #output = '';
  #server;
  #token;

  #spawn(args, env = {}) {
    const child = spawnStrapi(inject('siteFolder'), args, {
      stdio: ['ignore', 'pipe', 'pipe'],
      env: {
        NODE_ENV: 'development',
        ENV_PATH: path.join(this.scratch, '.env'),
        DATABASE_FILENAME: path.join(this.scratch, 'data.db'),
        ...env,
      },
    });
    child.stdout.on('data', (chunk) => (this.#output += chunk));
    child.stderr.on('data', (chunk) => (this.#output += chunk));
    return child;
  }

  async command(...args) {
    const [code] = await once(this.#spawn(args), 'close');
    if (code !== 0) throw new Error(`strapi ${args.join(' ')} failed:\n${this.#output}`);
  }

  async start(env = {}) {
    const port = await freePort();
    this.origin = `http://127.0.0.1:${port}`;
    this.#server = this.#spawn(['start'], { PORT: String(port), ...env });
    if (!(await waitUntilUp(this.#server, this.origin))) {
      throw new Error(`The site did not start:\n${this.#output}`);
    }
    this.#token = (await this.request('POST', '/admin/login', this.login)).token;
  }

  /** A request as the Super Admin. Resolves to the reply, or to its `data` if it has one. */
  async request(method, url, body?) {
    const response = await fetch(this.origin + url, {
      method,
      headers: { 'content-type': 'application/json', authorization: `Bearer ${this.#token}` },
      body: body && JSON.stringify(body),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(`${method} ${url}: ${JSON.stringify(reply)}`);
    return reply.data ?? reply;
  }

  createTask(task) {
    return this.request('POST', '/task-manager/tasks', { taskClass: 'app::digest', ...task });
  }

  async taskNamed(name) {
    const tasks = await this.request('GET', '/task-manager/tasks?pageSize=100');
    return tasks.find((task) => task.name === name);
  }

  jobsOf({ documentId }) {
    return this.request('GET', `/task-manager/jobs?taskId=${documentId}&pageSize=100`);
  }

  /** Makes a role and an admin who has it. Resolves to what that admin logs in with. */
  async addAdmin(name, actions, otherPermissions = []) {
    const role = await this.request('POST', '/admin/roles', { name, description: '' });
    const ours = actions.map((action) => ({ action: `plugin::task-manager.${action}` }));
    await this.request('PUT', `/admin/roles/${role.id}/permissions`, {
      permissions: [...ours, ...otherPermissions],
    });
    const { email, password } = { ...this.login, email: `role-${role.id}@example.com` };
    const user = await this.request('POST', '/admin/users', {
      email,
      firstname: name,
      roles: [role.id],
    });
    await this.request('PUT', `/admin/users/${user.id}`, { password, isActive: true });
    return { email, password };
  }

  async stop() {
    if (this.#server?.kill()) await once(this.#server, 'exit');
  }

  async remove() {
    await this.stop();
    rmSync(this.scratch, { recursive: true, force: true });
  }
}
