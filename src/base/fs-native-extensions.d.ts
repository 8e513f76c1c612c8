declare module 'fs-native-extensions' {
  export function tryLock(file: number): boolean;
  export function waitForLock(file: number): Promise<void>;
}
