export type Listing = { files: string[]; folders: string[] };

/**
 * Where records are stored. Paths are relative to the home and use `/`; the home itself is `''`.
 * Locks, the room log, state and git stay on the local disk whatever the backend.
 */
export type StorageBackend = {
  /** The names directly inside a folder. A missing folder is empty. */
  list(folder: string): Promise<Listing>;
  /** A file's bytes, or `undefined` when it is missing. It may stop once past `limit` bytes. */
  read(path: string, limit: number): Promise<Uint8Array | undefined>;
  /** Creates or replaces a file, whole or not at all, and resolves once it is safely stored. */
  write(path: string, content: Uint8Array): Promise<void>;
  /** Optional: deletes a file. Rooms does so only after saving its text in the room's notes. */
  remove?(path: string): Promise<void>;
  /** Optional, and cheap: text that changes whenever the file does. It lets listings be cached. */
  stamp?(path: string): string | undefined;
  /**
   * Reports each changed file, or a folder that holds it, until the result is called.
   * It may pass over the rooms for which `isArchived` is true.
   */
  watch(onChange: (path: string) => void, isArchived?: (room: string) => boolean): () => void;
};

/** The default export of the module that `CLAUDE_ROOMS_BACKEND` names. */
export type StorageBackendFactory = (options: {
  home: string;
}) => StorageBackend | Promise<StorageBackend>;
