import { useIntl } from 'react-intl';
import type { TaskClass } from '../api/choices';
import type { Choice } from '../components/inputs';
import type { Parameter } from '../pages/task-form/parameters/parameters';
import { asItIs } from './useText';

interface ClassText {
  describeClass(taskClass: TaskClass | undefined): string | undefined;
  describeParameter(parameter: Parameter): {
    label: string;
    hint: string | undefined;
    choices: Choice[];
  };
}

/** What a class says of itself, unless the site has a translation for it. */
export function useClassText(): ClassText {
  const { formatMessage } = useIntl();
  const translate = (key: string, own: string): string =>
    formatMessage({ id: `task-manager.class.${key}`, defaultMessage: asItIs(own) });

  return {
    describeClass: (taskClass) =>
      taskClass?.description
        ? translate(`${taskClass.name}.description`, taskClass.description)
        : undefined,

    describeParameter({ taskClass, name, label, schema }) {
      const key = `${taskClass}.${name}`;
      return {
        label: translate(`${key}.label`, label),
        hint: schema.description && translate(`${key}.hint`, schema.description),
        choices: (schema.enum ?? schema.items?.enum ?? [])
          .map(String)
          .map((value) => ({ value, label: translate(`${key}.choice.${value}`, value) })),
      };
    },
  };
}
