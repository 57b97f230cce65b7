import type { z } from 'zod';
import { InputError, parseInput } from '../input-error';
import { Parameters } from './parameters';
import type { Cipher } from './secrets';
import { taskClassSchema } from './task-class';

export type DefinedClass = z.output<typeof taskClassSchema> & { parameters: Parameters };

/** The task classes that this process knows. */
export class Registry {
  readonly #classes = new Map<string, DefinedClass>();
  readonly #loaders = new Map<string, () => unknown[]>();

  constructor(private readonly cipher: Cipher) {}

  define(input: unknown): void {
    const taskClass = parseInput(taskClassSchema, input);
    if (this.#classes.has(taskClass.name) || this.#loaders.has(taskClass.name)) {
      throw InputError.at(['name'], `"${taskClass.name}" is defined already: choose another name`);
    }
    const parameters = new Parameters(taskClass.params, this.cipher);
    this.#classes.set(taskClass.name, { ...taskClass, parameters });
  }

  /** The classes of these names are loaded when one of them is first needed. */
  defineLater(names: string[], load: () => unknown[]): void {
    for (const name of names) this.#loaders.set(name, load);
  }

  find(name: string): DefinedClass | undefined {
    const load = this.#loaders.get(name);
    if (load) this.#load(load);
    return this.#classes.get(name);
  }

  get(name: string): DefinedClass {
    const taskClass = this.find(name);
    if (taskClass) return taskClass;
    const known = this.names().slice(0, 20).join(', ');
    throw InputError.at(
      ['taskClass'],
      `"${name}" is not defined: define it, or use one of ${known}`,
    );
  }

  names(): string[] {
    return [...this.#classes.keys(), ...this.#loaders.keys()].sort();
  }

  #load(load: () => unknown[]): void {
    const loaded = load();
    for (const [name, loader] of this.#loaders) if (loader === load) this.#loaders.delete(name);
    for (const taskClass of loaded) this.define(taskClass);
  }
}
