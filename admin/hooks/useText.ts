import { useIntl, type MessageFormatElement } from 'react-intl';
import { en } from '../translations/en';

export type TextKey = keyof typeof en;
export type Text = (key: TextKey, values?: Record<string, string | number | boolean>) => string;

/** react-intl's formatMessage, with keys that the compiler checks. */
export function useText(): Text {
  const { formatMessage } = useIntl();
  return (key, values) =>
    formatMessage({ id: `task-manager.${key}`, defaultMessage: en[key] }, values);
}

/** Makes a default message of text that is not ICU, so that its braces, quotes and tags show. */
export const asItIs = (value: string): MessageFormatElement[] => [{ type: 0, value }];
