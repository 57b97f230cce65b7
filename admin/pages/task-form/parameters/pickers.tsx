import type { ContentTypeChoice } from '#server/http/replies';
import { Combobox, ComboboxOption } from '@strapi/design-system';
import { useDebounce, useField } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useContentTypes, useDocuments, useLocales } from '../../../api/task-form';
import {
  Input,
  Labelled,
  Select,
  SelectMany,
  useIsReadOnly,
  type Choice,
  type FieldProps,
} from '../../../components/inputs';
import { useText } from '../../../hooks/useText';

interface PickerProps extends FieldProps {
  /** The content type that another field names. */
  contentType?: string | undefined;
}

export function useContentType(uid: string | undefined): ContentTypeChoice | undefined {
  return useContentTypes().data?.find((choice) => choice.uid === uid);
}

export function useFieldsOf(uid: string | undefined): ContentTypeChoice['fields'] {
  return useContentType(uid)?.fields ?? [];
}

function useContentTypeChoices(): Choice[] {
  const { data: contentTypes = [] } = useContentTypes();
  return contentTypes.map(({ uid, displayName }) => ({ value: uid, label: displayName }));
}

function useNone(required: boolean | undefined): string | undefined {
  const text = useText();
  return required ? undefined : text('form.unset');
}

export function ContentTypePicker({ contentType, ...field }: PickerProps): ReactNode {
  const choices = useContentTypeChoices();
  return (
    <Select {...field} choices={choices} implied={contentType} none={useNone(field.required)} />
  );
}

export function ContentTypesPicker(field: FieldProps): ReactNode {
  return <SelectMany {...field} choices={useContentTypeChoices()} />;
}

export function FieldPicker({ contentType, ...field }: PickerProps): ReactNode {
  const choices = useFieldsOf(contentType).map(({ name }) => ({ value: name, label: name }));
  return <Select {...field} choices={choices} none={useNone(field.required)} />;
}

export function LocalePicker(field: FieldProps): ReactNode {
  const text = useText();
  const { data: locales = [] } = useLocales();
  const choices = [
    ...locales.map(({ code, name }) => ({ value: code, label: name })),
    { value: '*', label: text('form.allLocales') },
  ];
  return <Select {...field} choices={choices} none={useNone(field.required)} />;
}

export function DocumentPicker({ contentType, ...field }: PickerProps): ReactNode {
  const isListable = useContentType(contentType) !== undefined;
  // Someone may have the right to publish entries, and not that to list them all.
  if (contentType && !isListable) return <Input {...field} type="string" />;
  return <DocumentSearch key={contentType} {...field} contentType={contentType} />;
}

function DocumentSearch({ contentType = '', ...field }: PickerProps): ReactNode {
  const text = useText();
  const isReadOnly = useIsReadOnly();
  const { value, onChange } = useField<string | null>(field.name);
  const [typed, setTyped] = useState('');
  const search = useDebounce(typed.slice(0, 100), 200);
  const { data: found = [] } = useDocuments({ contentType, search }, { skip: !contentType });
  const { currentData: [saved] = [] } = useDocuments(
    { contentType, documentId: value ?? '' },
    { skip: !contentType || !value },
  );

  const labels = new Map(found.map(({ documentId, label }) => [documentId, label]));
  if (value && !labels.has(value)) labels.set(value, saved?.label ?? value);

  return (
    <Labelled {...field}>
      <Combobox
        // It keeps the text that it had for a value, even once that has a label.
        key={String(labels.get(value!) === value)}
        disabled={isReadOnly || !contentType}
        autocomplete="none"
        placeholder={text(contentType ? 'form.searchEntries' : 'form.chooseTypeFirst')}
        clearLabel={text('form.clear')}
        noOptionsMessage={() => text('form.noEntries')}
        value={value ?? ''}
        onInputChange={(event) => setTyped(event.target.value)}
        onChange={(documentId) => onChange(field.name, documentId || null)}
        onClear={() => onChange(field.name, null)}
      >
        {[...labels].map(([documentId, label]) => (
          <ComboboxOption key={documentId} value={documentId}>
            {label}
          </ComboboxOption>
        ))}
      </Combobox>
    </Labelled>
  );
}
