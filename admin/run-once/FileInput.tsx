import type { MAX_UPLOAD_BYTES as SERVER_LIMIT } from '#server/service/file-calls';
import { Button, Field, Flex, Typography } from '@strapi/design-system';
import { Upload } from '@strapi/icons';
import { useField, useForm } from '@strapi/strapi/admin';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useClassText } from '../hooks/useClassText';
import { useReason } from '../hooks/useServerText';
import { useText } from '../hooks/useText';
import type { Parameter } from '../pages/task-form/parameters/parameters';
import { useUpload } from './useUpload';

const MAX_UPLOAD_BYTES: typeof SERVER_LIMIT = 500_000_000;
const LIMIT = { megabytes: MAX_UPLOAD_BYTES / 1e6 };

/** A stored file is for one content type and one site, so it is sent again when those change. */
export function FileInput(parameter: Parameter): ReactNode {
  const { name, required } = parameter;
  const { label, hint: ownHint } = useClassText().describeParameter(parameter);
  const text = useText();
  const reasonFor = useReason();
  const upload = useUpload();
  const picker = useRef<HTMLInputElement>(null);
  const path = `params.${name}`;
  const { value: id, error, onChange } = useField<string | null>(path);
  const contentType = useField<string | null | undefined>('params.contentType').value;
  const site = useField<string | null>('site').value ?? undefined;
  const setErrors = useForm('FileInput', (form) => form.setErrors);
  const [file, setFile] = useState<File>();
  const [share, setShare] = useState(0);
  const [failure, setFailure] = useState<Error>();
  const isTooLarge = (file?.size ?? 0) > MAX_UPLOAD_BYTES;

  useEffect(() => {
    if (!file || isTooLarge || contentType === null) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    upload({ file, contentType, site, signal, onProgress: setShare }).then(
      (stored) => onChange(path, stored),
      (reason) => signal.aborted || setFailure(reason),
    );
    return () => {
      controller.abort();
      onChange(path, null);
      setShare(0);
      setFailure(undefined);
    };
  }, [file, isTooLarge, contentType, site, path, upload, onChange]);

  const trouble = isTooLarge ? text('runOnce.tooLarge', LIMIT) : failure && reasonFor(failure);

  function describe(): string {
    if (!file || trouble) return file?.name ?? text('runOnce.none');
    if (contentType === null) return text('runOnce.waiting', { name: file.name });
    return text(id ? 'runOnce.uploaded' : 'runOnce.uploading', { name: file.name, share });
  }

  const hint = [ownHint, text('runOnce.limit', LIMIT)].filter(Boolean).join('. ');
  return (
    <Field.Root name={path} required={required} hint={hint} error={trouble ?? error}>
      <Field.Label onClick={() => picker.current?.click()}>{label}</Field.Label>
      <Flex gap={3} minHeight="4rem">
        <Button
          type="button"
          variant="tertiary"
          startIcon={<Upload />}
          onClick={() => picker.current?.click()}
        >
          {text(file ? 'runOnce.replace' : 'runOnce.choose')}
        </Button>
        <Typography role="status" textColor="neutral600" ellipsis>
          {describe()}
        </Typography>
      </Flex>
      <input
        ref={picker}
        type="file"
        hidden
        aria-label={label}
        onChange={({ target }) => {
          setFile(target.files?.[0] ?? file);
          setErrors({});
          // Or choosing the same file again, once it is corrected, would be no change.
          target.value = '';
        }}
      />
      <Field.Hint />
      <Field.Error />
    </Field.Root>
  );
}
