import { Layouts, Page, useMediaQuery } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Navigate, Route, Routes } from 'react-router-dom';
import { useReach } from './api/choices';
import { FailedPage } from './components/FailedPage';
import { CompactNavigation, SideNavigation, useScreens } from './components/Navigation';
import { useAllowed } from './hooks/useAllowed';
import { ClassesPage } from './pages/classes/ClassesPage';
import { JobPage } from './pages/job/JobPage';
import { JobsPage } from './pages/jobs/JobsPage';
import { OverviewPage } from './pages/overview/OverviewPage';
import { SettingsPage } from './pages/settings/SettingsPage';
import { TaskFormPage } from './pages/task-form/TaskFormPage';
import { TasksPage } from './pages/tasks/TasksPage';
import { paths } from './paths';
import { RunOncePage } from './run-once/RunOncePage';

export function App(): ReactNode {
  const { may, mayEverywhere } = useAllowed();
  const [tasks, jobs] = [may('read-tasks'), may('read-jobs')];
  const { isLoading, error } = useReach(undefined, {
    skip: !tasks && !jobs && !may('edit-settings'),
  });
  const [firstScreen] = useScreens();
  const isWide = useMediaQuery('(min-width: 1280px)');

  const denied = <Page.NoPermissions />;
  if (isLoading) return <Page.Loading />;
  if (error) return <FailedPage error={error} />;
  if (!firstScreen) return denied;

  return (
    <Layouts.Root sideNav={isWide && <SideNavigation />}>
      {!isWide && <CompactNavigation />}
      <Routes>
        <Route index element={tasks ? <TasksPage /> : <Navigate to={firstScreen.to} replace />} />
        <Route path="tasks/new" element={tasks && may('edit-tasks') ? <TaskFormPage /> : denied} />
        <Route path="tasks/:documentId" element={tasks ? <TaskFormPage /> : denied} />
        <Route path="classes" element={tasks ? <ClassesPage /> : denied} />
        <Route path="classes/run" element={<RunOncePage />} />
        <Route path="jobs" element={jobs ? <JobsPage /> : denied} />
        <Route path="jobs/:id" element={jobs ? <JobPage /> : denied} />
        <Route path="overview" element={tasks || jobs ? <OverviewPage /> : denied} />
        <Route
          path="settings"
          element={mayEverywhere('edit-settings') ? <SettingsPage /> : denied}
        />
        <Route path="*" element={<Navigate to={paths.tasks} replace />} />
      </Routes>
    </Layouts.Root>
  );
}
