import { useField } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import type { TaskClass } from '../../../api/choices';
import { Input, Select, SelectMany } from '../../../components/inputs';
import { Cell, Section } from '../../../components/Section';
import { useClassText } from '../../../hooks/useClassText';
import { useText } from '../../../hooks/useText';
import { FiltersInput } from './FiltersInput';
import { parametersOf, type Parameter } from './parameters';
import {
  ContentTypePicker,
  ContentTypesPicker,
  DocumentPicker,
  FieldPicker,
  LocalePicker,
} from './pickers';

interface ParametersProps {
  taskClass: TaskClass | undefined;
  action?: ReactNode;
}

function drawnParameters(taskClass: TaskClass | undefined): Parameter[] | undefined {
  return parametersOf(taskClass)?.filter(({ input }) => input !== 'hidden' && input !== 'file');
}

export function ParametersSection({ taskClass, action }: ParametersProps): ReactNode {
  const text = useText();
  const parameters = drawnParameters(taskClass);
  if (parameters?.length === 0 && !action) return null;

  const hint = parameters?.some(({ schema }) => schema.secret) ? text('form.secrets') : undefined;
  return (
    <Section title={text('field.params')} hint={hint} action={action}>
      <ParameterCells taskClass={taskClass} />
    </Section>
  );
}

/** The fields under `params` in the surrounding form, as cells of a grid. */
function ParameterCells({ taskClass }: Pick<ParametersProps, 'taskClass'>): ReactNode {
  const text = useText();
  const isWide = ({ input }: Parameter): boolean => input === 'filters' || input === 'multiline';
  return (
    drawnParameters(taskClass)?.map((parameter) => (
      <Cell key={parameter.name} columns={isWide(parameter) ? 12 : 6}>
        <ParameterInput {...parameter} />
      </Cell>
    )) ?? (
      <Cell columns={12}>
        <Input type="text" name="params" label={text('field.paramsJson')} />
      </Cell>
    )
  );
}

function ParameterInput(parameter: Parameter): ReactNode {
  const { name, input, required, schema } = parameter;
  const { label, hint, choices } = useClassText().describeParameter(parameter);
  const text = useText();
  const contentType = useField<string | null>('params.contentType').value ?? undefined;
  const field = { name: `params.${name}`, label, hint, required };

  switch (input) {
    case 'contentType':
      return <ContentTypePicker {...field} />;
    case 'contentTypes':
      return <ContentTypesPicker {...field} />;
    case 'document':
      return <DocumentPicker {...field} contentType={contentType} />;
    case 'field':
      return <FieldPicker {...field} contentType={contentType} />;
    case 'filters':
      return <FiltersInput {...field} contentType={contentType} />;
    case 'locale':
      return <LocalePicker {...field} />;
    case 'choice': {
      const none = required || schema.default !== undefined ? undefined : text('form.unset');
      return <Select {...field} choices={choices} none={none} />;
    }
    case 'choices':
      return <SelectMany {...field} choices={choices} />;
    case 'lines':
      return <Input {...field} type="text" label={text('field.asLines', { label })} />;
    case 'json': {
      const said = label.includes('JSON') ? label : text('field.asJson', { label });
      return <Input {...field} type="text" label={said} />;
    }
    case 'multiline':
      return <Input {...field} type="text" />;
    case 'password':
      // Keeps the browser from filling in the admin's own password.
      return <Input {...field} type="password" autoComplete="new-password" />;
    case 'string':
      return <Input {...field} type="string" />;
    case 'file':
    case 'hidden':
      return null;
    default:
      return <Input {...field} type={input} />;
  }
}
