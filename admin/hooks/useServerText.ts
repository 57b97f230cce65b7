import { useIntl, type IntlShape } from 'react-intl';
import type { Refusal } from '../api/base';
import { asItIs, useText } from './useText';

const PREFIX = 'task-manager.server.';
const PLACEHOLDER = /\{(\w+)\}/g;

/**
 * Translates a sentence from the server, whose id is its own English. So the messages of zod, of
 * Strapi and of a site's classes need nothing where they are thrown. In an id, `{name}` stands for
 * a part that varies, and hands it to the translation.
 */
export function useServerText(): (english: string) => string {
  const { messages, formatMessage } = useIntl();
  return (english) => {
    const { id, values } = findMessage(messages, english);
    return formatMessage({ id, defaultMessage: asItIs(english) }, values);
  };
}

/** Says why a request failed. */
export function useReason(): (refusal: unknown) => string {
  const [text, translate] = [useText(), useServerText()];
  return (refusal) => {
    const { message, details } = refusal as Refusal;
    if (!message) return text('request.failed');
    // The message for bad input lists its faults, each after its path.
    return (
      details?.errors?.reduce(
        (all, fault) => all.replace(fault.message, () => translate(fault.message)),
        message,
      ) ?? translate(message)
    );
  };
}

function findMessage(
  messages: IntlShape['messages'],
  english: string,
): { id: string; values?: Record<string, string> } {
  const exact = PREFIX + english;
  if (exact in messages) return { id: exact };

  const fixedLength = (id: string): number => id.replace(PLACEHOLDER, '').length;
  const mostSpecificFirst = Object.keys(messages)
    .filter((id) => id.startsWith(PREFIX))
    .sort((a, b) => fixedLength(b) - fixedLength(a));
  for (const id of mostSpecificFirst) {
    const fixed = id.split(/\{\w+\}/).map((part) => part.replace(/[^\w ]/g, '\\$&'));
    const found = new RegExp(`^${fixed.join('(.*?)')}$`, 's').exec(exact);
    if (!found) continue;
    const names = Array.from(id.matchAll(PLACEHOLDER), ([, name]) => name);
    return { id, values: Object.fromEntries(names.map((name, at) => [name, found[at + 1]])) };
  }
  return { id: exact };
}
