import type { TaskClassInfo } from '#server/index';
import { useField } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useSites } from '../../api/choices';
import { useText } from '../../hooks/useText';
import { Input, Select } from './inputs';
import { parametersOf, toParamValues, type ParamValues } from './parameters';
import { Cell, Section } from './Section';

export function DetailsSection({ classes }: { classes: TaskClassInfo[] }): ReactNode {
  const text = useText();
  const { data: sites = [] } = useSites();
  const { value: className } = useField<string | null>('taskClass');
  const { onChange } = useField<ParamValues>('params');
  const classNamed = (wanted: unknown): TaskClassInfo | undefined =>
    classes.find(({ name }) => name === wanted);

  return (
    <Section title={text('form.details')}>
      <Cell>
        <Input type="string" name="name" label={text('field.name')} required />
      </Cell>
      <Cell>
        <Input type="string" name="description" label={text('field.description')} />
      </Cell>
      <Cell>
        <Select
          name="taskClass"
          label={text('field.taskClass')}
          hint={classNamed(className)?.description ?? undefined}
          required
          choices={classes.map(({ name }) => ({ value: name, label: name }))}
          onChange={(name) => onChange('params', toParamValues(parametersOf(classNamed(name)), {}))}
        />
      </Cell>
      <Cell>
        <Select
          name="site"
          label={text('site.label')}
          none={text('site.global')}
          choices={sites.map(({ key, name }) => ({ value: key, label: name }))}
        />
      </Cell>
      <Cell>
        <Input type="checkbox" name="enabled" label={text('field.enabled')} disabled={false} />
      </Cell>
    </Section>
  );
}
