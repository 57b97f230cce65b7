import type {
  BulkActionComponent,
  ContentManagerPlugin,
  ListFieldLayout,
  ListLayout,
  PanelComponent,
} from '@strapi/content-manager/strapi-admin';
import {
  type PluginDefinition,
  unstable_useDocumentLayout as useDocumentLayout,
  useDocumentRBAC,
} from '@strapi/strapi/admin';
import { lazy, type ReactNode, Suspense, useCallback } from 'react';
import { type MessageDescriptor, useIntl } from 'react-intl';
import { contentManagerEn } from '../translations/content-manager.en';

// This file is part of the panel's first load, so it only says what goes where.

const SchedulePanel = lazy(() =>
  import('./SchedulePanel').then((module) => ({ default: module.SchedulePanel })),
);
const BulkSchedule = lazy(() =>
  import('./BulkSchedule').then((module) => ({ default: module.BulkSchedule })),
);
const ScheduleCell = lazy(() =>
  import('./ScheduleCell').then((module) => ({ default: module.ScheduleCell })),
);

const message = (key: keyof typeof contentManagerEn): MessageDescriptor => ({
  id: `task-manager.${key}`,
  defaultMessage: contentManagerEn[key],
});

const useHasDrafts = (model: string): boolean =>
  Boolean(useDocumentLayout(model).list.options?.draftAndPublish);

const SidePanel: PanelComponent = ({ model, document }) => {
  const { formatMessage } = useIntl();
  // An entry or a locale that has not been saved has no id.
  if (!useHasDrafts(model) || !document?.id) return null;
  return {
    title: formatMessage(message('publishing.title')),
    content: (
      <Suspense>
        <SchedulePanel
          contentType={model}
          documentId={document.documentId}
          locale={document.locale}
        />
      </Suspense>
    ),
  };
};

const BulkAction: BulkActionComponent = ({ model }) => {
  const { formatMessage } = useIntl();
  const canPublish = useDocumentRBAC('ScheduleAction', (rights) => rights.canPublish);
  // Strapi takes it as a component: a new function would empty the dialog's fields.
  const content = useCallback(
    ({ onClose }: { onClose(): void }): ReactNode => (
      <Suspense>
        <BulkSchedule contentType={model} onClose={onClose} />
      </Suspense>
    ),
    [model],
  );
  if (!useHasDrafts(model) || !canPublish) return null;
  return {
    label: formatMessage(message('publishing.add')),
    variant: 'tertiary',
    dialog: { type: 'modal', title: formatMessage(message('publishing.dialog')), content },
  };
};

interface Table {
  displayedHeaders: ListFieldLayout[];
  layout: ListLayout;
}

function addColumn(table: Table): Table {
  if (!table.layout.options?.draftAndPublish) return table;
  const column: ListFieldLayout = {
    name: 'taskManagerSchedule',
    // The list translates a message, though its type says otherwise.
    label: message('publishing.column') as string,
    attribute: { type: 'custom' },
    searchable: false,
    sortable: false,
    cellFormatter: ({ documentId }, _header, { model }) => (
      <Suspense>
        <ScheduleCell contentType={model} documentId={documentId} />
      </Suspense>
    ),
  };
  return { ...table, displayedHeaders: [...table.displayedHeaders, column] };
}

export const extendContentManager: NonNullable<PluginDefinition['bootstrap']> = (app) => {
  const apis = app.getPlugin('content-manager').apis as ContentManagerPlugin['config']['apis'];
  apis.addEditViewSidePanel([SidePanel]);
  apis.addBulkAction((actions) => [
    ...actions.filter(({ type }) => type !== 'delete'),
    BulkAction,
    ...actions.filter(({ type }) => type === 'delete'),
  ]);
  app.registerHook('Admin/CM/pages/ListView/inject-column-in-table', addColumn);
};
