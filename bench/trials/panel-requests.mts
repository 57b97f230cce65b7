import { bootSite, type TestSite } from '../../test/support/site.mts';
import { median } from '../statistics.mts';
import { fillBusySite, SITES } from './busy-site.mts';
import type { Figures, Trial } from './trial.mts';

const TASKS = 10_000;
const SAMPLES = 5;

const daysAgo = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString();

/** What the panel asks, the worst cases included: last pages, and filters that match nothing. */
const REQUESTS = {
  tasks: [
    'tasks',
    'tasks?page=400',
    'tasks?pageSize=100',
    'tasks?search=report+77',
    'tasks?search=nothing',
    'tasks?site=site-1&sort=nextRunAt&direction=desc',
    'tasks?status=failing',
    'tasks?status=late',
    'tasks?status=running',
    'tasks?status=scheduled&sort=nextRunAt',
    'held-tasks',
  ],
  jobs: [
    'jobs',
    'jobs?page=500',
    'jobs?site=',
    'jobs?site=site-1',
    'jobs?taskId=task-77',
    'jobs?taskClass=app::none',
    'jobs?state=waiting&taskClass=app::class-3',
    'jobs?state=waiting&site=site-1&taskClass=app::none',
    'jobs?state=running',
    'jobs?state=succeeded',
    'jobs?state=succeeded&page=500',
    'jobs?state=succeeded&site=site-1&queue=queue-2',
    'jobs?state=failed',
    'jobs?state=failed&taskClass=app::class-3',
    'jobs?state=failed&site=&queue=none',
    `jobs?from=${daysAgo(6)}&to=${daysAgo(5)}`,
    `jobs?state=succeeded&taskClass=app::class-3&to=${daysAgo(3)}`,
  ],
  overview: ['hour', 'day', 'week']
    .flatMap((period) => [`activity?period=${period}`, `timeline?pageSize=10&period=${period}`])
    .concat('activity?site=site-1', 'capacity', 'capacity?site=', 'capacity?site=site-1'),
};

/** The slowest request of each screen, over HTTP: for a Super Admin, and for a role with two sites. */
export async function measure({ database, count, scale, runs }: Trial): Promise<Figures[]> {
  const site = await bootSite({
    database,
    listen: true,
    config: { runner: 'external', sites: SITES },
  });
  for (let n = 0; n < 10; n++) {
    site.tasks.define({
      name: `app::class-${n}`,
      queue: `queue-${n % 5}`,
      permissions: () => [],
      run() {},
    });
  }
  await fillBusySite(site, Math.ceil(TASKS * scale), count);

  const roles = site.strapi.service('admin::role');
  const limited = await roles.create({ name: 'Limited' });
  const actions = ['read-tasks', 'read-jobs'].map((action) => ({
    action: `plugin::task-manager.${action}`,
  }));
  await roles.assignPermissions(limited.id, actions);
  await site.tasks.setRoleSites(limited.id, ['site-0', 'site-1']);
  const tokens = [
    await logIn(site, (await roles.getSuperAdmin()).id),
    await logIn(site, limited.id),
  ];

  async function time(url: string, token: string): Promise<number> {
    const startedAt = performance.now();
    const response = await fetch(`${site.url}/task-manager/${url}`, {
      headers: { authorization: `Bearer ${token}` },
    });
    const body = await response.text();
    if (!response.ok) throw new Error(`${url}: ${body}`);
    return performance.now() - startedAt;
  }

  return Array.fromAsync({ length: runs }, async () => {
    const figures: Figures = {};
    for (const [screen, urls] of Object.entries(REQUESTS)) {
      for (const url of urls) {
        for (const token of tokens) {
          const ms = median(await Array.fromAsync({ length: SAMPLES }, () => time(url, token)));
          figures[screen] = Math.max(figures[screen] ?? 0, ms);
        }
      }
    }
    return figures;
  });
}

async function logIn({ strapi, url }: TestSite, roleId: number): Promise<string> {
  const login = { email: `role-${roleId}@example.com`, password: 'Bench-password-1' };
  await strapi
    .service('admin::user')
    .create({ ...login, firstname: 'Bench', isActive: true, roles: [roleId] });
  const response = await fetch(`${url}/admin/login`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(login),
  });
  return ((await response.json()) as { data: { token: string } }).data.token;
}
