import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import type { Task } from '../../index';
import { taskManager } from '../../task-manager';
import { MEDIA } from '../panel-rules';
import { actionId, type PluginAction } from '../permissions';
import { covers, type Ability, type RequiredPermission } from './coverage';

/**
 * The rights of whoever made a request. A task runs with the server's rights, so no one may
 * make or start one that does what they could not do themselves.
 *
 * Refusals are PolicyErrors, since Strapi drops the message of a plain ForbiddenError.
 */
export class Caller {
  readonly #strapi: Core.Strapi;
  readonly #ability: Ability;
  readonly #isSuperAdmin: boolean;

  constructor(strapi: Core.Strapi, { state }: Context) {
    this.#strapi = strapi;
    this.#ability = state.userAbility;
    // An admin token acts as its owner, but has only the permissions that were ticked for it.
    this.#isSuperAdmin =
      state.auth.strategy.name === 'admin' &&
      strapi.service('admin::role').hasSuperAdminRole(state.user);
  }

  can(action: PluginAction): boolean {
    return this.#ability.can(actionId(action));
  }

  requireSuperAdmin(refusal: string): void {
    if (!this.#isSuperAdmin) throw new errors.PolicyError(refusal);
  }

  /** For work that is about to be saved. Parameters that do not fit are a ValidationError. */
  async requireWork(taskClass: string, params: unknown = {}): Promise<void> {
    if (this.#isSuperAdmin) return;
    const required = await taskManager(this.#strapi).permissionsFor(taskClass, params);
    await this.#requireAll(required, `Only a Super Admin may use the task class ${taskClass}`);
  }

  async requireTask({ documentId }: Task): Promise<void> {
    if (this.#isSuperAdmin) return;
    const required = await taskManager(this.#strapi).permissionsForTask(documentId);
    await this.#requireAll(required, 'Only a Super Admin may use this task');
  }

  async isPermitted(task: Task): Promise<boolean> {
    try {
      await this.requireTask(task);
      return true;
    } catch (error) {
      if (error instanceof errors.PolicyError) return false;
      throw error;
    }
  }

  async requireTriggers(triggers: { contentType: string }[]): Promise<void> {
    if (this.#isSuperAdmin) return;
    for (const { contentType } of triggers) await this.#require(readPermission(contentType));
  }

  async mayRead(contentType: string): Promise<boolean> {
    return this.#isSuperAdmin || covers(this.#strapi, this.#ability, readPermission(contentType));
  }

  async #requireAll(
    required: RequiredPermission[] | null,
    refusalIfUnknown: string,
  ): Promise<void> {
    if (!required) throw new errors.PolicyError(refusalIfUnknown);
    for (const permission of required) await this.#require(permission);
  }

  async #require(permission: RequiredPermission): Promise<void> {
    if (await covers(this.#strapi, this.#ability, permission)) return;
    const { action, subject } = permission;
    throw new errors.PolicyError(
      `This task needs the permission ${action}${subject ? ` on ${subject}` : ''}, ` +
        'with no limit on fields, locales or entries',
    );
  }
}

function readPermission(contentType: string): RequiredPermission {
  return contentType === MEDIA
    ? { action: 'plugin::upload.read' }
    : { action: 'plugin::content-manager.explorer.read', subject: contentType };
}
