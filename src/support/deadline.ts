export const LATE = Symbol('late');

/** Stops waiting after so long. The work goes on, and a failure that comes after that is dropped. */
export async function within<T>(milliseconds: number, work: Promise<T>): Promise<T | typeof LATE> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<typeof LATE>((resolve) => {
    // An answer that arrived while this process was busy is read first.
    timer = setTimeout(() => setImmediate(resolve, LATE), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
