import type { ContentTypeChoice } from '#server/http/replies';
import {
  Box,
  Field,
  Flex,
  IconButton,
  SingleSelect,
  SingleSelectOption,
  TextButton,
  TextInput,
} from '@strapi/design-system';
import { Code, Cross, Plus } from '@strapi/icons';
import { useField } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { Input, useIsReadOnly, type Choice, type FieldProps } from '../../../components/inputs';
import { Stack } from '../../../components/Section';
import { useText } from '../../../hooks/useText';
import {
  fromConditions,
  operators,
  takesValue,
  toConditions,
  type Condition,
  type Operator,
} from './conditions';
import { useFieldsOf } from './pickers';

type Attribute = ContentTypeChoice['fields'][number];

/** Filters in Strapi's syntax: as rows of conditions, or as JSON for what those cannot say. */
export function FiltersInput({
  contentType,
  ...props
}: FieldProps & { contentType: string | undefined }): ReactNode {
  const text = useText();
  const isReadOnly = useIsReadOnly();
  const fields = useFieldsOf(contentType);
  const { value, error, onChange } = useField<string | null>(props.name);
  const conditions = toConditions(value);
  const [isJson, setIsJson] = useState(conditions === null);

  if (isJson || !conditions) {
    return (
      <Stack gap={2}>
        <Input {...props} type="text" label={text('field.asJson', { label: props.label })} />
        <Flex>
          <TextButton type="button" disabled={!conditions} onClick={() => setIsJson(false)}>
            {text('filters.asConditions')}
          </TextButton>
        </Flex>
      </Stack>
    );
  }

  const set = (changed: Condition[]): void => onChange(props.name, fromConditions(changed));
  return (
    <Field.Root
      name={props.name}
      error={error}
      hint={props.hint ?? text('filters.hint')}
      required={props.required}
    >
      <Field.Label>{props.label}</Field.Label>
      <Stack gap={2}>
        {conditions.map((condition, index) => (
          <Flex key={index} gap={2}>
            <ConditionInputs
              condition={condition}
              fields={fields}
              onChange={(changed) => set(conditions.with(index, changed))}
            />
            <IconButton
              type="button"
              variant="ghost"
              label={text('filters.remove')}
              disabled={isReadOnly}
              onClick={() => set(conditions.toSpliced(index, 1))}
            >
              <Cross />
            </IconButton>
          </Flex>
        ))}
        <Flex gap={5} paddingTop={1} paddingBottom={1}>
          <TextButton
            type="button"
            startIcon={<Plus />}
            disabled={isReadOnly || !fields[0]}
            onClick={() => set([...conditions, conditionOn(fields[0]!)])}
          >
            {text('filters.add')}
          </TextButton>
          <TextButton type="button" startIcon={<Code />} onClick={() => setIsJson(true)}>
            {text('filters.asJson')}
          </TextButton>
        </Flex>
      </Stack>
      <Field.Hint />
      <Field.Error />
    </Field.Root>
  );
}

function conditionOn({ name, type, enum: choices }: Attribute): Condition {
  return { field: name, operator: '$eq', value: type === 'boolean' || (choices?.[0] ?? '') };
}

interface ConditionProps {
  condition: Condition;
  fields: Attribute[];
  onChange: (condition: Condition) => void;
}

function ConditionInputs({ condition, fields, onChange }: ConditionProps): ReactNode {
  const { field, operator, value } = condition;
  const text = useText();
  const disabled = useIsReadOnly();
  const attribute = fields.find(({ name }) => name === field);
  const isBoolean = attribute?.type === 'boolean';

  // Each has a Field of its own, or all would take the id and the error of the one around them.
  const select = (
    label: string,
    chosen: string,
    choices: Choice[],
    choose: (value: string) => void,
  ): ReactNode => (
    <Field.Root flex={1} minWidth={0}>
      <SingleSelect
        aria-label={label}
        disabled={disabled}
        value={chosen}
        placeholder={chosen}
        onChange={(each) => choose(String(each))}
      >
        {choices.map((choice) => (
          <SingleSelectOption key={choice.value} value={choice.value}>
            {choice.label}
          </SingleSelectOption>
        ))}
      </SingleSelect>
    </Field.Root>
  );
  const asChoices = (names: string[]): Choice[] =>
    names.map((name) => ({ value: name, label: name }));
  const values = isBoolean
    ? (['true', 'false'] as const).map((each) => ({ value: each, label: text(`value.${each}`) }))
    : attribute?.enum && asChoices(attribute.enum);

  const valueInput = values ? (
    select(text('filters.value'), String(value), values, (chosen) =>
      onChange({ ...condition, value: isBoolean ? chosen === 'true' : chosen }),
    )
  ) : (
    <Field.Root flex={1} minWidth={0}>
      <TextInput
        aria-label={text('filters.value')}
        disabled={disabled}
        value={String(value)}
        onChange={({ target }) => onChange({ ...condition, value: target.value })}
      />
    </Field.Root>
  );

  return (
    <>
      {select(text('filters.field'), field, asChoices(fields.map(({ name }) => name)), (chosen) =>
        onChange(conditionOn(fields.find(({ name }) => name === chosen)!)),
      )}
      {select(
        text('filters.operator'),
        operator,
        operators.map((each) => ({ value: each, label: text(`operator.${each}`) })),
        (chosen) =>
          onChange({
            ...(takesValue(operator) || !attribute ? condition : conditionOn(attribute)),
            operator: chosen as Operator,
          }),
      )}
      {takesValue(operator) ? valueInput : <Box flex={1} />}
    </>
  );
}
