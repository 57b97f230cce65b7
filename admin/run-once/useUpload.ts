import { useAuth, useFetchClient } from '@strapi/strapi/admin';
import { useCallback, useEffect, useRef } from 'react';
import { listUrl } from '../api/base';

interface Upload {
  file: File;
  contentType: string | undefined;
  site: string | undefined;
  signal: AbortSignal;
  onProgress(share: number): void;
}

/** Gives the stored file's id. Strapi's own client can neither send a bare body nor tell its progress. */
export function useUpload(): (upload: Upload) => Promise<string> {
  const token = useAuth('useUpload', (auth) => auth.token);
  const { get } = useFetchClient();
  const latest = useRef({ token, get });
  useEffect(() => {
    latest.current = { token, get };
  });

  return useCallback(async ({ file, contentType, site, signal, onProgress }) => {
    // That client renews a token which has expired.
    await latest.current.get('/task-manager/reach', { signal });
    const request = new XMLHttpRequest();
    const { backendURL } = (window as unknown as { strapi: { backendURL: string } }).strapi;
    request.open('POST', backendURL + listUrl('files', { name: file.name, contentType, site }));
    request.setRequestHeader('authorization', `Bearer ${latest.current.token}`);
    request.setRequestHeader('content-type', 'application/octet-stream');
    request.responseType = 'json';
    request.upload.addEventListener('progress', ({ loaded, total }) => onProgress(loaded / total));
    signal.addEventListener('abort', () => request.abort());
    await new Promise((resolve) => {
      request.addEventListener('loadend', resolve);
      request.send(file);
    });
    if (request.status === 200) return request.response.data.id;
    // A proxy with a limit of its own answers without JSON.
    throw Object.assign(new Error(request.statusText), request.response?.error);
  }, []);
}
