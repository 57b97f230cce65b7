import { z } from 'zod';
import { intervalMs as checkInterval, options, siteKey } from '../engine/fields';
import { parseInput } from '../engine/input-error';
import type { Retention } from '../engine/pruner';
import * as facts from '../store/facts';
import type { Runtime } from './runtime';

type Adjustable = Retention & { intervalMs: number };

export interface RuntimeSettings {
  /** What the site's configuration says. */
  configured: Adjustable;
  /** What administrators have set in its place; null where they have not. */
  overrides: { [Name in keyof Adjustable]: number | null };
}

// Zero days would remove every record at once, and a century is as good as for ever.
const days = z.number().positive().max(36_500).nullable();

const overridesSchema = options({
  // Other instances learn of a correction only at their next check.
  intervalMs: checkInterval.max(3_600_000).nullable(),
  successDays: days,
  maxSuccesses: z.int().min(1).nullable(),
  failureDays: days,
}).partial();

const roleId = z.int().positive();
const siteKeys = z.array(siteKey).max(1000).nullable();

export interface SettingsCalls {
  getSettings(): Promise<RuntimeSettings>;
  /** In force on every instance from its next check. Null goes back to the configured value. */
  changeSettings(overrides: z.input<typeof overridesSchema>): Promise<RuntimeSettings>;
  /** The sites to which an admin role is limited. Null if it is not limited. */
  getRoleSites(roleId: number): Promise<string[] | null>;
  setRoleSites(roleId: number, sites: string[] | null): Promise<void>;
}

export function settingsCalls(runtime: Runtime): SettingsCalls {
  const factOf = (role: unknown): facts.Fact =>
    `role-sites:${parseInput(roleId, role, ['roleId'])}`;

  async function getSettings(): Promise<RuntimeSettings> {
    const { around, controls } = runtime.engine;
    // An instance without a runner makes no checks, which is how others learn of a change.
    controls.adopt((await around.database.run((sql) => facts.get(sql, 'controls')))!);
    const { intervalMs = null, retention } = controls.current;
    const unset = { successDays: null, maxSuccesses: null, failureDays: null };
    return {
      configured: { intervalMs: runtime.settings.intervalMs, ...runtime.settings.retention },
      overrides: { intervalMs, ...unset, ...retention },
    };
  }

  return {
    getSettings,

    async changeSettings(given) {
      const changes = parseInput(overridesSchema, given);
      const { intervalMs, ...retention } = { ...(await getSettings()).overrides, ...changes };
      await runtime.engine.controls.change({
        intervalMs: intervalMs ?? undefined,
        retention: Object.fromEntries(Object.entries(retention).filter(([, value]) => value)),
      });
      return getSettings();
    },

    async getRoleSites(role) {
      const fact = factOf(role);
      const stored = await runtime.engine.around.database.run((sql) => facts.get(sql, fact));
      return JSON.parse(stored ?? 'null');
    },

    async setRoleSites(role, given) {
      const [fact, sites] = [factOf(role), parseInput(siteKeys, given, ['sites'])];
      await runtime.engine.around.database.run((sql) =>
        sites ? facts.set(sql, fact, JSON.stringify(sites)) : facts.forget(sql, fact),
      );
    },
  };
}
