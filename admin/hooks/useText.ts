import { useIntl } from 'react-intl';
import { en } from '../translations/en';

export type TextKey = keyof typeof en;
export type Text = (key: TextKey, values?: Record<string, string | number | boolean>) => string;

/** react-intl's formatMessage, with keys that the compiler checks. */
export function useText(): Text {
  const { formatMessage } = useIntl();
  return (key, values) =>
    formatMessage({ id: `task-manager.${key}`, defaultMessage: en[key] }, values);
}
