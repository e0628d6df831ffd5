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

/** The same, with a value that stands in for a late one. */
export async function withinOr<T, Instead>(
  milliseconds: number,
  work: Promise<T>,
  instead: Instead,
): Promise<T | Instead> {
  const result = await within(milliseconds, work);
  return result === LATE ? instead : result;
}
