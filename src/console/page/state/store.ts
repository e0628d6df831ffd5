import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that is shared by the whole page. */
export class Store<Value> {
  readonly #listeners = new Set<(value: Value) => void>();
  #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    this.#value = value;
    for (const listener of this.#listeners) listener(value);
  }

  subscribe(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, setValue] = useState(store.value);
  useLayoutEffect(() => store.subscribe(setValue), [store]);
  return store.value;
}
