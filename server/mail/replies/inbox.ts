export interface Stored {
  /** Stays the same from one connection to the next. */
  uid: string;
  /** By which this connection knows it. */
  number: string;
  bytes: number;
}

/** One connection to a mailbox. Disposing of it drops the connection. */
export interface Inbox extends Disposable {
  /** Oldest first. */
  list(): Promise<Stored[]>;
  /** Nothing if someone else has just removed it. */
  fetch(message: Stored): Promise<Buffer | undefined>;
  remove(message: Stored): Promise<void>;
  /** Only where there are folders. False if the server refuses. */
  moveAside?(message: Stored): Promise<boolean>;
  /** POP3 removes nothing before this. */
  logOut(): Promise<void>;
}

export const SILENCE_MS = 60_000;
