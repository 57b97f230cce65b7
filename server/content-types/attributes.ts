// Functions, because Strapi writes each attribute's column name into the object that it is given.

export const hidden = (): object => ({
  'content-manager': { visible: false },
  'content-type-builder': { visible: false },
});

/** Epoch milliseconds: a `datetime` is stored in the zone of whichever process wrote it. */
export const time = (): object => ({ type: 'biginteger' });

/** JSON in a text column, because the databases' JSON types refuse some text and nesting. */
export const json = (): object => ({
  type: 'json',
  columnType: { type: 'text', args: ['longtext'] },
});
