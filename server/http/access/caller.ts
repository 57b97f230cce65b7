import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import { MEDIA } from '../../models';
import { MASK } from '../../engine/classes/secrets';
import type { Task } from '../../index';
import { taskManager } from '../../task-manager';
import { actionId, type PluginAction } from '../permissions';
import { covers, type Ability, type RequiredPermission } from './coverage';
import { typesFilteredBy } from './filtered-types';

/**
 * The rights of whoever made a request. A task runs with the server's rights, so no one may
 * make or start one that does what they could not do themselves.
 *
 * Refusals are PolicyErrors, since Strapi drops the message of a plain ForbiddenError.
 */
export class Caller {
  readonly isSuperAdmin: boolean;
  readonly #strapi: Core.Strapi;
  readonly #ability: Ability;
  readonly #covered = new Map<string, Promise<boolean>>();

  constructor(strapi: Core.Strapi, { state }: Context) {
    this.#strapi = strapi;
    this.#ability = state.userAbility;
    // An admin token acts as its owner, but has only the permissions that were ticked for it.
    this.isSuperAdmin =
      state.auth.strategy.name === 'admin' &&
      strapi.service('admin::role').hasSuperAdminRole(state.user);
  }

  can(action: PluginAction): boolean {
    return this.#ability.can(actionId(action));
  }

  requireSuperAdmin(refusal: string): void {
    if (!this.isSuperAdmin) throw new errors.PolicyError(refusal);
  }

  /** For work that is about to be saved. Parameters that do not fit are a ValidationError. */
  async requireWork(taskClass: string, params: Record<string, unknown> = {}): Promise<void> {
    if (this.isSuperAdmin) return;
    const required = await taskManager(this.#strapi).permissionsFor(taskClass, params);
    await this.#requireAll(required, `Only a Super Admin may use the task class ${taskClass}`);
    await this.requireRead(typesFilteredBy(this.#strapi, params));
  }

  async requireTask({ documentId }: Pick<Task, 'documentId'>): Promise<void> {
    if (this.isSuperAdmin) return;
    const required = await taskManager(this.#strapi).permissionsForTask(documentId);
    await this.#requireAll(required, 'Only a Super Admin may use this task');
  }

  async requireRetry(jobId: string): Promise<void> {
    if (this.isSuperAdmin) return;
    const required = await taskManager(this.#strapi).permissionsForJob(jobId);
    await this.#requireAll(required, 'Only a Super Admin may retry this job');
  }

  /** For each row of a list, so it reads the task again only for its secrets. */
  async isPermitted({ documentId, taskClass, params }: Task): Promise<boolean> {
    if (this.isSuperAdmin) return true;
    const tasks = taskManager(this.#strapi);
    const required = JSON.stringify(params).includes(MASK)
      ? tasks.permissionsForTask(documentId)
      : tasks.permissionsFor(taskClass, params).catch(() => null);
    return this.holds(await required);
  }

  /** Null stands for work whose permissions are not known. */
  async holds(required: RequiredPermission[] | null): Promise<boolean> {
    if (this.isSuperAdmin) return true;
    for (const permission of required ?? []) if (!(await this.#covers(permission))) return false;
    return required !== null;
  }

  async requireTriggers(triggers: { contentType: string; filters?: unknown }[]): Promise<void> {
    for (const trigger of triggers) {
      await this.requireRead([trigger.contentType, ...typesFilteredBy(this.#strapi, trigger)]);
    }
  }

  async requireRead(contentTypes: string[]): Promise<void> {
    if (this.isSuperAdmin) return;
    for (const contentType of contentTypes) await this.#require(readPermission(contentType));
  }

  mayRead(contentType: string): Promise<boolean> {
    return this.holds([readPermission(contentType)]);
  }

  #covers(permission: RequiredPermission): Promise<boolean> {
    return this.#covered.getOrInsertComputed(`${permission.action} ${permission.subject}`, () =>
      covers(this.#strapi, this.#ability, permission),
    );
  }

  async #requireAll(
    required: RequiredPermission[] | null,
    refusalIfUnknown: string,
  ): Promise<void> {
    if (!required) throw new errors.PolicyError(refusalIfUnknown);
    for (const permission of required) await this.#require(permission);
  }

  async #require(permission: RequiredPermission): Promise<void> {
    if (await this.#covers(permission)) return;
    const { action, subject } = permission;
    throw new errors.PolicyError(
      `This task needs the permission ${action}${subject ? ` on ${subject}` : ''}, ` +
        'with no limit on fields, locales or entries',
    );
  }
}

function readPermission(contentType: string): RequiredPermission {
  if (contentType === MEDIA) return { action: 'plugin::upload.read' };
  if (contentType === 'admin::user') return { action: 'admin::users.read' };
  return { action: 'plugin::content-manager.explorer.read', subject: contentType };
}
