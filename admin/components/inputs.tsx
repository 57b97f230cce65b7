import {
  Field,
  MultiSelect,
  MultiSelectOption,
  SingleSelect,
  SingleSelectOption,
} from '@strapi/design-system';
import { InputRenderer, useField, useForm, type InputProps } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { usePickerLabels } from '../hooks/usePickerLabels';
import { useText } from '../hooks/useText';

export interface Choice {
  value: string;
  label: string;
}

export interface FieldProps {
  name: string;
  label: string;
  hint?: string | undefined;
  required?: boolean;
}

export function useIsReadOnly(): boolean {
  return useForm('useIsReadOnly', (form) => form.disabled);
}

/** One of Strapi's own inputs, which do not notice by themselves that their form is disabled. */
export function Input(props: InputProps): ReactNode {
  const pickerLabels = usePickerLabels();
  const labels = props.type === 'datetime' && pickerLabels;
  return <InputRenderer disabled={useIsReadOnly()} {...labels} {...props} />;
}

export function Labelled({
  label,
  children,
  ...field
}: FieldProps & { children: ReactNode }): ReactNode {
  return (
    <Field.Root {...field} error={useField(field.name).error}>
      <Field.Label>{label}</Field.Label>
      {children}
      <Field.Hint />
      <Field.Error />
    </Field.Root>
  );
}

// The select takes an empty value for "nothing chosen", so null needs a stand-in.
const NONE = ' none';

interface SelectProps extends FieldProps {
  choices: Choice[];
  /** Offers null as a choice, under this label. */
  none?: string | undefined;
  /** What holds while nothing is chosen. */
  implied?: string | undefined;
  onChange?: (value: string) => void;
}

export function Select({ choices, none, implied, onChange, ...props }: SelectProps): ReactNode {
  const text = useText();
  const field = useField<string | null>(props.name);
  // A saved value that is no longer offered must still be shown.
  const isMissing = field.value && !choices.some(({ value }) => value === field.value);
  const missing = isMissing && field.value ? [{ value: field.value, label: field.value }] : [];

  return (
    <Labelled {...props}>
      <SingleSelect
        disabled={useIsReadOnly()}
        placeholder={text('form.choose')}
        value={field.value ?? implied ?? (none ? NONE : '')}
        onChange={(value) => {
          field.onChange(props.name, value === NONE ? null : String(value));
          onChange?.(String(value));
        }}
      >
        {none && <SingleSelectOption value={NONE}>{none}</SingleSelectOption>}
        {[...missing, ...choices].map(({ value, label }) => (
          <SingleSelectOption key={value} value={value}>
            {label}
          </SingleSelectOption>
        ))}
      </SingleSelect>
    </Labelled>
  );
}

export function SelectMany({ choices, ...props }: FieldProps & { choices: Choice[] }): ReactNode {
  const text = useText();
  const { formatList } = useIntl();
  const field = useField<string[]>(props.name);
  const chosen = choices.filter(({ value }) => field.value?.includes(value));
  const summary =
    chosen.length === choices.length && chosen.length > 1
      ? text('filter.all')
      : formatList(
          chosen.map(({ label }) => label),
          { style: 'narrow' },
        );

  return (
    <Labelled {...props}>
      <MultiSelect
        disabled={useIsReadOnly()}
        placeholder={text('form.choose')}
        value={field.value ?? []}
        customizeContent={() => summary}
        clearLabel={text('form.clear')}
        onClear={() => field.onChange(props.name, [])}
        onChange={(values) => field.onChange(props.name, values)}
      >
        {choices.map(({ value, label }) => (
          <MultiSelectOption key={value} value={value}>
            {label}
          </MultiSelectOption>
        ))}
      </MultiSelect>
    </Labelled>
  );
}
