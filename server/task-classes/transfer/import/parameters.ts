import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { InputError, options, timeZoneSchema } from '../../../index';
import * as shared from '../../entries/parameters';
import { checkCollection } from '../collection';
import { portableFields } from '../portable';

const KEY_TYPES = ['string', 'uid', 'email', 'integer', 'biginteger'];
const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'macintosh',
  'shift_jis',
  'gb18030',
] as const;

const shape = options({
  file: z
    .uuid('Choose a file')
    .meta({ title: 'File', description: 'CSV or JSON Lines', input: 'file' }),
  contentType: shared.contentType,
  matchBy: z.string().trim().optional().meta({
    title: 'Match by',
    description:
      'A row updates the entry that has its value in this field. By default its documentId',
    input: 'field',
  }),
  status: z.enum(['as in the file', 'draft', 'published']).default('as in the file').meta({
    title: 'Status',
    description: 'A row without one is saved as a draft',
  }),
  encoding: z.enum(ENCODINGS).default('utf-8').meta({ title: 'Encoding' }),
  decimalMark: z.enum(['point', 'comma']).optional().meta({
    title: 'Decimal mark',
    description: 'Needed only for numbers such as 1,234',
  }),
  dateOrder: z.enum(['day first', 'month first']).optional().meta({
    title: 'Date order',
    description: 'Needed only for dates such as 01/02/2027',
  }),
  timeZone: timeZoneSchema.optional().meta({
    title: 'Time zone',
    description: "For times that name none. By default the plugin's",
  }),
  skipUnknownColumns: z.boolean().default(false).meta({ title: 'Skip unknown columns' }),
});

export type Params = z.output<typeof shape>;

export const paramsFor = (strapi: Core.Strapi): z.ZodType<Params> =>
  shape.superRefine(
    shared.refinement(({ contentType, matchBy = 'documentId' }) => {
      const fields = portableFields(checkCollection(strapi, { contentType }));
      const keys = [
        'documentId',
        ...fields.filter(([, { type }]) => KEY_TYPES.includes(type)).map(([name]) => name),
      ];
      if (!keys.includes(matchBy))
        throw InputError.at(['matchBy'], `Expected one of ${keys.join(', ')}`);
    }),
  );
