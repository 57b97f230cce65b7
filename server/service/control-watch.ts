import type { ControlValues } from '../engine/controls';
import { detach } from '../engine/detach';
import type { Engine } from '../engine/engine';

const LONGEST_GAP_MS = 5000;

/**
 * Hears Start, Stop, Restart and new settings from any instance, and ends this process's worker on
 * a Stop. It asks the database only when no check has of late, so it reaches a stuck runner too.
 */
export class ControlWatch implements Disposable {
  #known: ControlValues;
  #timer: NodeJS.Timeout | undefined;
  #isEnded = false;
  readonly #stopListening: () => void;

  constructor(
    private readonly engine: Engine,
    private readonly onChange: (isRestartAsked: boolean) => void = () => {},
  ) {
    this.#known = engine.controls.current;
    this.#stopListening = engine.around.signals.listen((topic) => {
      if (topic === 'tasks') this.#compare();
    });
    this.afterLook();
  }

  /** To be called when the controls have just been read. */
  afterLook(): void {
    if (this.#isEnded) return;
    clearTimeout(this.#timer);
    const gapMs = Math.min(2 * this.engine.controls.intervalMs, LONGEST_GAP_MS);
    this.#timer = detach(() => setTimeout(() => void this.#look(), gapMs));
    this.#compare();
  }

  [Symbol.dispose](): void {
    this.#isEnded = true;
    clearTimeout(this.#timer);
    this.#stopListening();
  }

  async #look(): Promise<void> {
    const { engine } = this;
    await engine.look().catch((error) => engine.around.troubles.report('read the controls', error));
    this.afterLook();
  }

  #compare(): void {
    const [before, now] = [this.#known, this.engine.controls.current];
    this.#known = now;
    const isRestartAsked = now.restartToken !== before.restartToken;
    if (now.isStopped && !before.isStopped) void this.engine.crew.retire();
    if (
      isRestartAsked ||
      now.isStopped !== before.isStopped ||
      now.intervalMs !== before.intervalMs
    ) {
      this.onChange(isRestartAsked);
    }
  }
}
