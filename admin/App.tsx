import { Layouts, Page, useIsMobile } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Navigate, Route, Routes } from 'react-router-dom';
import { CompactNavigation, SideNavigation } from './components/Navigation';
import { useAllowed } from './hooks/useAllowed';
import { JobsPage } from './pages/jobs/JobsPage';
import { TaskFormPage } from './pages/task-form/TaskFormPage';
import { TasksPage } from './pages/tasks/TasksPage';
import { paths } from './paths';

export function App(): ReactNode {
  const allowed = useAllowed();
  const isMobile = useIsMobile();
  const denied = <Page.NoPermissions />;
  if (!allowed.readTasks && !allowed.readJobs) return denied;

  const mayEdit = allowed.readTasks && allowed.editTasks;
  return (
    <Layouts.Root sideNav={<SideNavigation />}>
      {isMobile && <CompactNavigation />}
      <Routes>
        <Route
          index
          element={allowed.readTasks ? <TasksPage /> : <Navigate to={paths.jobs} replace />}
        />
        <Route path="tasks/new" element={mayEdit ? <TaskFormPage /> : denied} />
        <Route path="tasks/:documentId" element={mayEdit ? <TaskFormPage /> : denied} />
        <Route path="jobs" element={allowed.readJobs ? <JobsPage /> : denied} />
        <Route path="*" element={<Navigate to={paths.tasks} replace />} />
      </Routes>
    </Layouts.Root>
  );
}
