import type { Broker } from './broker.ts';
import type { Transport } from './transport.ts';

/** Loads only the client library that this broker needs. */
export async function connectTo(broker: Broker): Promise<Transport> {
  if (broker.kind === 'ably') return (await import('./ably.ts')).connectAbly(broker.key);
  return (await import('./nats.ts')).connectNats(broker);
}
