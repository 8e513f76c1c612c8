// A subscription's usage windows. These shapes are also the JSON of `rooms status` and of the page.
import { span } from '../base/time.ts';

export const WINDOWS = ['five_hour', 'seven_day'] as const;
export type WindowName = (typeof WINDOWS)[number];

export type QuotaWindow = {
  used_percentage: number;
  resets_at: string;
  /** So little is left that no new worker starts until it resets. */
  holds_queue: boolean;
};

export type Quota = Partial<Record<WindowName, QuotaWindow>>;
export type NamedWindow = QuotaWindow & { name: WindowName };

const LONG_NAMES: Record<WindowName, string> = { five_hour: 'five-hour', seven_day: 'weekly' };
const SHORT_NAMES: Record<WindowName, string> = { five_hour: '5h', seven_day: 'week' };

export function windowsOf(quota: Quota | undefined): NamedWindow[] {
  return WINDOWS.flatMap((name) => (quota?.[name] ? { ...quota[name], name } : []));
}

/** Of the windows that hold the queue, the one that resets last. */
export function holdingWindow(quota: Quota | undefined): NamedWindow | undefined {
  return windowsOf(quota)
    .filter(({ holds_queue }) => holds_queue)
    .sort((a, b) => b.resets_at.localeCompare(a.resets_at))[0];
}

/** `5h 42%` */
export function windowBadge({ name, used_percentage }: NamedWindow): string {
  return `${SHORT_NAMES[name]} ${Math.floor(used_percentage)}%`;
}

/** `the five-hour quota is 93% used, and resets in 41m` */
export function describeHold(window: NamedWindow, now: Date): string {
  const used = `${Math.floor(window.used_percentage)}% used`;
  return `the ${LONG_NAMES[window.name]} quota is ${used}, and ${reset(window, now)}`;
}

/** One line, which is empty when no quota is known. */
export function describeQuota(quota: Quota | undefined, now: Date): string {
  const parts = windowsOf(quota).map(
    (window) =>
      `${LONG_NAMES[window.name]} ${Math.floor(window.used_percentage)}%, ${reset(window, now)}`,
  );
  if (holdingWindow(quota)) parts.push('new workers wait');
  return parts.length > 0 ? `Quota used: ${parts.join(' · ')}` : '';
}

function reset({ resets_at }: QuotaWindow, now: Date): string {
  return `resets in ${span(Date.parse(resets_at) - now.getTime())}`;
}
