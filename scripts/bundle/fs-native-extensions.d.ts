declare module 'fs-native-extensions' {
  export function waitForLock(file: number): Promise<void>;
}
