// Not made at load time: the first formatter of a process takes 12 ms.
const formats = new Map<Intl.ListFormatType, Intl.ListFormat>();

const list = (type: Intl.ListFormatType, items: Iterable<string>): string =>
  formats.getOrInsertComputed(type, () => new Intl.ListFormat('en-GB', { type })).format(items);

export const allOf = (items: Iterable<string>): string => list('conjunction', items);
export const oneOf = (items: Iterable<string>): string => list('disjunction', items);
