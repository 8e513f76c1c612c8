import type { SandboxAccess } from '../agents/common/setup.ts';
import { PROGRAMS } from '../agents/registry.ts';
import type { Home } from '../record/home.ts';

/** The programs whose own settings decide whether a sandboxed agent may write the home. */
export async function sandboxes(home: Home): Promise<(SandboxAccess & { label: string })[]> {
  const found = PROGRAMS.map(async ({ label, setup }) => {
    const access = (await setup()).sandboxAccess?.(home);
    return access ? { ...access, label } : [];
  });
  return (await Promise.all(found)).flat();
}
