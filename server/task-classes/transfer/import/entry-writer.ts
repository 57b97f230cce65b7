import type { Core, UID } from '@strapi/strapi';
import { hasDrafts, MEDIA, type Model, modelOf } from '../../../models';
import { type Field, isLink, isList, isNested, portableFields, type Row } from '../portable';
import type { Plan } from './plan';
import { Refusal } from './refusal';

/** Carries out plans through the Document Service, with its validation, middlewares and events. */
export class EntryWriter {
  constructor(
    private readonly strapi: Core.Strapi,
    private readonly model: Model,
  ) {}

  /** Writes the draft, and gives its `documentId`. */
  async save({ outcome, documentId, locale, data: portable }: Plan): Promise<string> {
    if (outcome !== 'created' && Object.keys(portable).length === 0) return documentId!;
    // Asking for fewer `fields` would be quicker, but the site's lifecycles would then lack them.
    const params = { locale, data: await this.#toInput(this.model, portable) };
    const saved = await (documentId
      ? this.#documents.update({ ...params, documentId })
      : this.#documents.create(params));
    if (!saved) throw new Refusal('Its entry has just been deleted');
    return saved.documentId;
  }

  async publish(documentId: string, { locale }: Plan): Promise<void> {
    await this.#documents.publish({ documentId, locale });
  }

  /** Throws much of what `save` and `publish` would, and writes nothing. */
  async validate({ id, locale, data, publish }: Plan): Promise<void> {
    const entry = id && (await this.strapi.db.query(this.model.uid).findOne({ where: { id } }));
    const values: Row = { ...(publish && entry), ...data };
    const plain: Row = {};
    for (const [name, field] of portableFields(this.model)) {
      if (!(name in values) || isNested(field)) continue;
      if (!isLink(field)) plain[name] = values[name];
      else if (field.target !== this.model.uid) await this.#idsOf(name, field, values[name]);
    }
    const options = { isDraft: hasDrafts(this.model) && !publish, locale };
    await this.strapi.entityValidator.validateEntityUpdate(
      this.model as never,
      plain as never,
      options,
      entry,
    );
  }

  /** The fields that link to entries of the same type which do not exist, as later rows may yet make them. */
  async linksAhead(data: Row): Promise<string[]> {
    const names: string[] = [];
    for (const [name, value] of Object.entries(data)) {
      if (this.model.attributes[name]?.target !== this.model.uid) continue;
      const wanted = [value ?? []].flat() as string[];
      if ((await this.#find(this.model.uid, wanted)).size < wanted.length) names.push(name);
    }
    return names;
  }

  get #documents(): ReturnType<Core.Strapi['documents']> {
    return this.strapi.documents(this.model.uid as UID.ContentType);
  }

  async #toInput(model: Model, portable: Row): Promise<Row> {
    const input = { ...portable };
    for (const [name, value] of Object.entries(portable)) {
      const field: Field | undefined = model.attributes[name];
      if (!field || value === null) continue;
      // Strapi takes a text for JSON that is written out already.
      if (field.type === 'json' && typeof value === 'string') input[name] = JSON.stringify(value);
      if (field.type === 'relation')
        input[name] = { set: [value].flat().map((documentId) => ({ documentId })) };
      if (field.type !== 'media' && !isNested(field)) continue;
      const items = isNested(field)
        ? await Array.fromAsync([value as Row].flat(), (part) =>
            this.#toInput(
              modelOf(this.strapi, field.component ?? String(part['__component'])),
              part,
            ),
          )
        : await this.#idsOf(name, field, value);
      input[name] = isList(field) ? items : items[0];
    }
    return input;
  }

  async #idsOf(name: string, { target = MEDIA }: Field, value: unknown): Promise<number[]> {
    const wanted = [value ?? []].flat() as string[];
    const ids = await this.#find(target, wanted);
    const missing = wanted.find((documentId) => !ids.has(documentId));
    if (!missing) return wanted.map((documentId) => ids.get(documentId)!);
    const kind = modelOf(this.strapi, target).info.displayName;
    throw new Refusal(`${name}: no ${kind} has the documentId "${missing}"`);
  }

  async #find(uid: string, documentIds: string[]): Promise<Map<string, number>> {
    if (documentIds.length === 0) return new Map();
    const where = { documentId: { $in: documentIds } };
    const rows = await this.strapi.db.query(uid).findMany({ select: ['id', 'documentId'], where });
    return new Map(rows.map(({ id, documentId }) => [documentId, id]));
  }
}
