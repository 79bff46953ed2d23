// The C++ side of a run. A run that has been freed keeps its last counts, and ignores what it is told.
import type { NebulaError } from '../diagnostics.js';
import type { Address } from './core.js';
import type { Space } from './pose.js';
import type { Run } from './run.js';
import type { Stage } from './stage.js';

export interface Settings {
  seed: number;
  carriesParticles: boolean;
  isKept: boolean;
}

/** What a run needs of its player. */
export interface Surroundings {
  space: Space;
  /** How many more particles the budget allows. */
  room(): number;
}

export class Playback {
  /** 0 once it is freed. */
  address: Address = 0;
  particles = 0;
  hasEnded = false;
  /** The next move is not spread over its frame. */
  jumps = false;
  /** Paths and ids. */
  readonly hidden = new Set<string>();

  readonly #stage: Stage;
  readonly #surroundings: Surroundings;
  readonly #settings: Settings;
  #isStopped = false;
  #lastTime = 0;

  constructor(readonly run: Run, stage: Stage, surroundings: Surroundings, settings: Settings) {
    this.#stage = stage;
    this.#surroundings = surroundings;
    this.#settings = settings;
  }

  get time(): number {
    return this.address ? this.#stage.core.wasm.time(this.address) : this.#lastTime;
  }

  /** Throws if it cannot. */
  start(): void {
    const { core } = this.#stage;
    const { seed, carriesParticles } = this.#settings;
    const address = core.wasm.play(this.run.effect.version.address, seed, carriesParticles);
    if (!address) throw core.failure();
    if (this.address) core.wasm.freeRun(this.address);
    this.address = address;
    this.particles = 0;
    this.hasEnded = false;
    if (this.#isStopped) this.stop();
    this.applyHidden();
  }

  /** With the version that its effect has now. */
  restart(): void {
    if (!this.address) return;
    try {
      this.start();
    } catch (error) {
      this.#fail(error as NebulaError);
    }
  }

  /** Hands over the run's place and settings. Returns false if that has ended it. */
  steer(room: number): boolean {
    const { run } = this;
    const { core } = this.#stage;
    const { numbers } = core;
    this.#surroundings.space.writePose(run, numbers);
    numbers[8] = run.rate;
    numbers[9] = run.paused ? 0 : run.speed;
    run.tint.toArray(numbers, 10);
    numbers[13] = Math.max(this.particles + room, 0);
    return this.check(core.wasm.steer(this.address, this.jumps));
  }

  seek(seconds: number): void {
    if (!this.address) return;
    this.#surroundings.space.update();
    this.#isStopped &&= seconds >= this.time;
    if (!this.steer(this.#surroundings.room()) || !this.check(this.#stage.core.wasm.seek(this.address, seconds))) return;
    this.particles = this.#stage.core.wasm.particles(this.address);
    this.hasEnded &&= Boolean(this.#stage.core.wasm.hasEnded(this.address));
  }

  /** Call this after it has stepped. Returns whether it has just ended. */
  takeCounts(): boolean {
    const { wasm } = this.#stage.core;
    const hadEnded = this.hasEnded;
    this.jumps = false;
    this.particles = wasm.particles(this.address);
    this.hasEnded = this.particles === 0 && Boolean(wasm.hasEnded(this.address));
    if (this.hasEnded && !this.#settings.isKept) this.free();
    return this.hasEnded && !hadEnded;
  }

  burst(count: number): void {
    if (this.address) this.#stage.core.wasm.burst(this.address, count);
  }

  stop(): void {
    this.#isStopped = true;
    if (this.address) this.#stage.core.wasm.stop(this.address);
  }

  applyHidden(): void {
    if (!this.address) return;
    this.run.effect.emitters.forEach(({ path, id }, index) =>
      this.#stage.core.wasm.hide(this.address, index, this.hidden.has(path) || this.hidden.has(id)));
  }

  /** A failure ends this run alone. */
  check(status: number): boolean {
    if (!status) this.#fail(this.#stage.core.failure());
    return Boolean(status);
  }

  free(): void {
    if (!this.address) return;
    this.#lastTime = this.time;
    this.#stage.core.wasm.freeRun(this.address);
    this.address = 0;
    this.particles = 0;
    this.hasEnded = true;
    this.run.removeFromParent();
    this.run.markEnded();
  }

  #fail(error: NebulaError): void {
    this.free();
    this.#stage.report(error);
  }
}
