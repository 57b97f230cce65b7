import type { Core } from '@strapi/strapi';
import { runtimeOf } from '../service/runtime';
import { taskManager } from '../task-manager';
import { Alerter } from './alerter';
import { alertOfFailures, forgetFailure, tellEditors } from './failures';
import { LatenessWatch } from './lateness';

/** Called once the engine has its database. */
export function watchForAlerts(strapi: Core.Strapi): void {
  const { engine, settings } = runtimeOf(strapi);
  const alerter = new Alerter(strapi, engine.around, settings.alerts);
  engine.ledger.onTaskRun(tellEditors(strapi, alerter));
  if (!settings.alerts) return;

  engine.ledger.onTaskRun(alertOfFailures(alerter));
  engine.editor.onDelete(forgetFailure);
  const watch = new LatenessWatch(engine.around, alerter, settings.alerts.lateMs);
  taskManager(strapi).beforeCheck(() => watch.beforeCheck());
}
