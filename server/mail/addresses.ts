import type addressparser from 'nodemailer/lib/addressparser';
import { z } from 'zod';

export interface Address {
  name: string;
  address: string;
}

export const hasControls = (text: string): boolean => /[\p{Cc}\u2028\u2029]/u.test(text);

/** A header ends at a line break. */
export const toOneLine = (text: string): string => text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();

export const formatAddress = ({ name, address }: Address): string =>
  name ? `"${name.replaceAll(/["\\]/g, '\\$&')}" <${address}>` : address;

let parse: typeof addressparser | undefined;

/** The addresses in one line, as people write them; null unless all of it is addresses. */
function parseAddresses(given: string): Address[] | null {
  const line = given.trim();
  if (hasControls(line)) return null;
  // Loaded here, so that a site without mail never pays for it.
  parse ??= require('nodemailer/lib/addressparser') as typeof addressparser;
  const entries = parse(line);
  // "ann lee@example.com" is a typing error, and no mail for lee.
  const namesWithoutBrackets = !line.includes('<') && entries.some(({ name }) => name);
  const isValid = entries.every(({ address }) => address?.includes('@')) && !namesWithoutBrackets;
  return isValid ? (entries as Address[]) : null;
}

export function parseAddress(line: string): Address | null {
  const addresses = parseAddresses(line);
  return addresses?.length === 1 ? addresses[0]! : null;
}

function refuse(line: string, context: z.RefinementCtx): never {
  context.addIssue(
    hasControls(line.trim())
      ? 'An address cannot hold a line break: put a comma between addresses'
      : `${JSON.stringify(line.slice(0, 100))} is no address: write "ann@example.com" or "Ann <ann@example.com>"`,
  );
  return z.NEVER;
}

export const oneAddress = z.string().transform((line, context) => {
  const address = parseAddress(line);
  return address ? formatAddress(address) : refuse(line, context);
});

/** A text in the form, a text or an array in code, and an array for the handler. */
function listOfAddresses(separator: string): z.ZodType<string[], string | string[]> {
  const join = (given: unknown): unknown =>
    Array.isArray(given) && given.every((item) => typeof item === 'string')
      ? given.join(separator)
      : given;
  const list = z.string().transform((text, context) => {
    const lines = separator === '\n' ? text.split(/\r?\n/) : [text];
    const addresses = lines.flatMap((line) => parseAddresses(line) ?? refuse(line, context));
    if (addresses.length === 0) context.addIssue('Give at least one address');
    return addresses.map(formatAddress);
  });
  return z.preprocess(join, list).nonoptional() as z.ZodType<string[], string | string[]>;
}

export const addressList = listOfAddresses(', ');

/** The same, and a line break may stand for the comma. */
export const addressLines = listOfAddresses('\n');
