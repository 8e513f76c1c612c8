import type { Delivery } from '../../../src/messages/receipts.ts';

export const DELIVERY_LABELS: Record<Delivery, string> = {
  saved: 'saved',
  lead_told: 'lead told',
  lead_read: 'lead read',
  error: 'saved, but the lead cannot be reached',
  unknown: 'saved',
};

/** `needs_you` as `needs you`. */
export function withSpaces(name: string): string {
  return name.replace('_', ' ');
}

/** An item's worker goes by the item's id. */
export function memberLabel(member: string): string {
  return /^t\d+$/.test(member) ? member.toUpperCase() : member;
}
