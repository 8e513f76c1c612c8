// What rooms needs of a broker. test/machines/contract.ts holds every transport to it.

export type Stop = () => Promise<void>;

/** Addresses, feeds and readers are named with letters, digits, `-` and `_`. */
export type Transport = {
  /** The most characters of ASCII that one text may hold. */
  largest: number;
  /** Hands a text to whoever receives at the address now. In an outage it may be lost. */
  send(address: string, text: string): void;
  /** Resolves once texts sent to the address will arrive. It outlasts outages. */
  receive(address: string, onText: (text: string) => void): Promise<Stop>;
  /** Stores a text in a feed, in the order of the calls. Repeating an id soon stores nothing. */
  append(feed: string, id: string, text: string): Promise<void>;
  /**
   * Gives what is appended from now on, in order and at least once. A named reader that comes
   * back also gets what it missed, as far as the broker still has it.
   */
  follow(feed: string, reader: string | undefined, onText: (text: string) => void): Promise<Stop>;
  /** False while the broker is out of reach and the client is trying to get back. */
  isConnected(): boolean;
  /** True once the client has given up, as it does when its login stops working. */
  isClosed(): boolean;
  close(): Promise<void>;
};

export const NO_NETWORK =
  'This command is denied the network, so it cannot reach the broker. In a sandbox, use the rooms ' +
  'MCP tools, which run outside it.';

/** The broker is out of reach, which may pass. A refused login is a `RoomsError` instead. */
export class Unreachable extends Error {
  override readonly name = 'Unreachable';
}
