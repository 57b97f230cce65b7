import { useForm } from '@strapi/strapi/admin';
import { useEffect, useRef } from 'react';
import { type Entries, type Reply, useRefreshDocument, useSchedules } from './api';

const LOOK_EVERY_MS = 1000;

interface Query {
  currentData: Reply | undefined;
  isError: boolean;
}

/** The open entry's schedules. One whose time has come is followed until it has an outcome. */
export function useLiveSchedules(entries: Entries): Query {
  const { currentData, isError, refetch } = useSchedules(entries);
  const [refreshDocument] = useRefreshDocument();
  const hasUnsavedEdits = useForm('SchedulePanel', (form) => form.modified);
  const nextAt = currentData?.schedules.find(({ state }) => state === 'scheduled')?.at;
  const wasDue = useRef(false);

  useEffect(() => {
    if (!nextAt) return undefined;
    const timer = setInterval(() => {
      wasDue.current = Date.now() >= Date.parse(nextAt);
      if (wasDue.current && !document.hidden) void refetch();
    }, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [nextAt, refetch]);

  // The entry's status has changed. Loading it again would take away edits that are not saved.
  useEffect(() => {
    const isOver = wasDue.current && !(nextAt && Date.now() >= Date.parse(nextAt));
    if (!isOver || hasUnsavedEdits) return;
    wasDue.current = false;
    void refreshDocument();
  }, [nextAt, hasUnsavedEdits, refreshDocument]);

  return { currentData, isError };
}
