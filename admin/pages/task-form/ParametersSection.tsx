import type { TaskClassInfo } from '#server/index';
import { useField } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useText } from '../../hooks/useText';
import { Input, Select } from './inputs';
import { parametersOf, type Parameter } from './parameters';
import { Cell, Section } from './Section';

export function ParametersSection({ classes }: { classes: TaskClassInfo[] }): ReactNode {
  const text = useText();
  const { value: className } = useField<string | null>('taskClass');
  const parameters = parametersOf(classes.find(({ name }) => name === className));
  if (!className || parameters?.length === 0) return null;

  const hasSecret = parameters?.some(({ schema }) => schema.secret);
  return (
    <Section
      key={className}
      title={text('form.parameters')}
      hint={hasSecret ? text('form.secrets') : undefined}
    >
      {parameters?.map((parameter) => (
        <Cell key={parameter.name}>
          <ParameterInput {...parameter} />
        </Cell>
      )) ?? (
        <Cell columns={12}>
          <Input type="text" name="params" label={text('field.paramsJson')} />
        </Cell>
      )}
    </Section>
  );
}

function ParameterInput({ name, input, required, schema }: Parameter): ReactNode {
  const text = useText();
  const label = schema.title ?? name;
  const field = { name: `params.${name}`, label, hint: schema.description, required };

  switch (input) {
    case 'choice': {
      const choices = (schema.enum ?? []).map(String).map((value) => ({ value, label: value }));
      return (
        <Select {...field} choices={choices} none={required ? undefined : text('form.unset')} />
      );
    }
    case 'json':
      return <Input {...field} type="text" label={text('field.asJson', { label })} />;
    case 'password':
      // Keeps the browser from filling in the admin's own password.
      return <Input {...field} type="password" autoComplete="new-password" />;
    case 'string':
      return <Input {...field} type="string" />;
    default:
      return <Input {...field} type={input} />;
  }
}
