export default class NoSleep {
  readonly isEnabled: boolean;
  /** Only where there is no Wake Lock. */
  readonly noSleepVideo?: HTMLVideoElement;
  enable(): Promise<void>;
  disable(): void;
}
