import { styled } from 'styled-components';

/** Text that a job made or was given. It scrolls, and so takes the keyboard's focus. */
export const Output = styled.div.attrs({ tabIndex: 0 })`
  max-height: 40rem;
  overflow: auto;
  padding: ${({ theme }) => theme.spaces[3]};
  border-radius: ${({ theme }) => theme.borderRadius};
  background: ${({ theme }) => theme.colors.neutral100};
  color: ${({ theme }) => theme.colors.neutral800};
  font:
    1.2rem / 1.6 ui-monospace,
    monospace;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
`;
