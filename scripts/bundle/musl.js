/**
 * The addon for file locks is built for glibc only.
 * @returns {string | undefined} Why rooms cannot run, on a Linux that has another C library.
 */
export function muslFault() {
  if (process.platform !== 'linux') return undefined;
  if (JSON.stringify(process.report.getReport()).includes('"glibcVersionRuntime"'))
    return undefined;
  return (
    'its file locks need glibc, and this Linux has musl, as Alpine does. ' +
    'Use a system or image with glibc, such as node:24-slim.'
  );
}
