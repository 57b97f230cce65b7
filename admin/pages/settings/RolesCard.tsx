import type { RoleReply } from '#server/http/replies';
import { Button, Checkbox, Flex, Modal, Radio } from '@strapi/design-system';
import { useState, type ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { useSites } from '../../api/choices';
import { useLimitRole, useRoles } from '../../api/settings';
import { PlainTable } from '../../components/PlainTable';
import { Card, Quiet, Stack } from '../../components/Section';
import { TwoLines } from '../../components/TwoLines';
import { useOutcomeNotice } from '../../hooks/useOutcomeNotice';
import { useReason } from '../../hooks/useServerText';
import { useSiteName } from '../../hooks/useSiteName';
import { useText } from '../../hooks/useText';

export function RolesCard(): ReactNode {
  const text = useText();
  const reasonFor = useReason();
  const siteName = useSiteName();
  const { formatList } = useIntl();
  const { data: roles = [], error } = useRoles();
  const [edited, setEdited] = useState<RoleReply>();

  const rows = roles.map((role) => ({
    key: role.id,
    cells: [
      <TwoLines key="name" detail={!role.hasAccess && text('roles.noAccess')}>
        {role.name}
      </TwoLines>,
      role.sites ? formatList(role.sites.map(siteName)) || text('roles.none') : text('roles.all'),
      <Button key="change" type="button" variant="tertiary" onClick={() => setEdited(role)}>
        {text('roles.change')}
      </Button>,
    ],
  }));

  return (
    <Card title={text('roles.title')} hint={error ? reasonFor(error) : text('roles.hint')}>
      <PlainTable columns={[text('roles.role'), text('roles.sites'), '']} rows={rows} />
      {edited && <RoleModal role={edited} onClose={() => setEdited(undefined)} />}
    </Card>
  );
}

function RoleModal({ role, onClose }: { role: RoleReply; onClose: () => void }): ReactNode {
  const text = useText();
  const notify = useOutcomeNotice();
  const siteName = useSiteName();
  // Read afresh, so that a site that was made a moment ago is offered.
  const { data: known = [] } = useSites(undefined, { refetchOnMountOrArgChange: true });
  const [limitRole, { isLoading }] = useLimitRole();
  const [sites, setSites] = useState(role.sites);
  const keys = [...new Set([...known.map(({ key }) => key), ...(role.sites ?? [])])];

  const save = (): Promise<void> =>
    notify(limitRole({ id: role.id, sites }), () => text('roles.saved', { name: role.name })).then(
      onClose,
    );

  return (
    <Modal.Root open onOpenChange={onClose}>
      <Modal.Content aria-describedby={undefined}>
        <Modal.Header closeLabel={text('dialog.close')}>
          <Modal.Title>{text('roles.sitesOf', { name: role.name })}</Modal.Title>
        </Modal.Header>
        <Modal.Body>
          <Stack gap={3}>
            <Radio.Group
              aria-label={text('roles.sites')}
              value={sites ? 'some' : 'all'}
              onValueChange={(value) => setSites(value === 'all' ? null : (role.sites ?? []))}
            >
              <Radio.Item value="all">{text('roles.all')}</Radio.Item>
              <Radio.Item value="some">{text('roles.some')}</Radio.Item>
            </Radio.Group>
            <Flex direction="column" alignItems="flex-start" gap={2} paddingLeft={7}>
              {keys.map((key) => (
                <Checkbox
                  key={key}
                  disabled={!sites}
                  checked={sites?.includes(key) ?? true}
                  onCheckedChange={(isTicked) =>
                    setSites(
                      keys.filter((each) => (each === key ? isTicked : sites?.includes(each))),
                    )
                  }
                >
                  {siteName(key)}
                </Checkbox>
              ))}
              {keys.length === 0 && <Quiet>{text('roles.noSites')}</Quiet>}
            </Flex>
          </Stack>
        </Modal.Body>
        <Modal.Footer>
          <Button type="button" variant="tertiary" onClick={onClose}>
            {text('dialog.cancel')}
          </Button>
          <Button type="button" loading={isLoading} onClick={save}>
            {text('form.save')}
          </Button>
        </Modal.Footer>
      </Modal.Content>
    </Modal.Root>
  );
}
