import type { Runtime } from '../service/runtime';
import { noteCheck } from '../store/vital-signs';

/** Notes now and then that checks go on, so that any instance can tell when they have stopped. */
export function notePulse(runtime: Runtime): void {
  let notedAt = -Infinity;
  runtime.checkListeners.add(async () => {
    if (performance.now() - notedAt < runtime.settings.leaseMs / 3) return;
    notedAt = performance.now();
    const { database, clock, troubles } = runtime.engine.around;
    await database
      .run((sql) => noteCheck(sql, clock.now()))
      .catch((error) => troubles.report('check for due tasks', error));
  });
}
