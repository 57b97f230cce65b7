import { useNotification } from '@strapi/strapi/admin';
import { useReason } from './useServerText';

type Notify = <Data>(
  request: { unwrap(): Promise<Data> },
  describeSuccess: (data: Data) => string,
) => Promise<void>;

/** Waits for a request, then says that it worked or gives the server's reason why not. */
export function useOutcomeNotice(): Notify {
  const reasonFor = useReason();
  const { toggleNotification } = useNotification();

  return (request, describeSuccess) =>
    request.unwrap().then(
      (data) => toggleNotification({ type: 'success', message: describeSuccess(data) }),
      (refusal) => toggleNotification({ type: 'danger', message: reasonFor(refusal) }),
    );
}
