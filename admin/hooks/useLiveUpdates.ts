import { useSyncExternalStore } from 'react';

const POLL_MS = 3000;

function subscribe(onChange: () => void): () => void {
  document.addEventListener('visibilitychange', onChange);
  return () => document.removeEventListener('visibilitychange', onChange);
}

/** Query options that keep the data current while the browser tab is visible. */
export function useLiveUpdates(everyMs: number = POLL_MS): {
  pollingInterval: number;
  refetchOnMountOrArgChange: true;
} {
  const isHidden = useSyncExternalStore(subscribe, () => document.hidden);
  return { pollingInterval: isHidden ? 0 : everyMs, refetchOnMountOrArgChange: true };
}
