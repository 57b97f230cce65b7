import type { Core } from '@strapi/strapi';
import { InputError, taskManager } from '../../index';
import type { Model } from '../../models';
import { checkChoice } from '../entries/parameters';
import type { Choice } from '../entries/selection';

/** Gives the model, if its entries can be exported and imported as asked. */
export function checkCollection(strapi: Core.Strapi, choice: Choice): Model {
  const model = checkChoice(strapi, choice);
  if (model.uid.startsWith('api::') && (model as { kind?: string }).kind === 'collectionType')
    return model;
  throw InputError.at(['contentType'], "Expected one of the site's own collection types");
}

/** Throws if the store of files cannot be read. */
export const checkFileStore = (strapi: Core.Strapi): Promise<unknown> =>
  taskManager(strapi).getFile(crypto.randomUUID());
