export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The whole numbers from `first` to `last`, both included. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** The items that share the highest measure. */
export function topOf<T>(items: readonly T[], measure: (item: T) => number): T[] {
  const highest = items.reduce((most, item) => Math.max(most, measure(item)), Number.NEGATIVE_INFINITY);
  return items.filter((item) => measure(item) === highest);
}

/** Between the two middle numbers, if their count is even. */
export function median(numbers: readonly number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}

export type Ranked<T> = T & { readonly rank: number };

/** Ranks a sorted list from 1. Neighbours with the same `merit` share a rank: 1, 1, 3. */
export function ranked<T>(sorted: readonly T[], merit: (item: T) => number | string): Ranked<T>[] {
  let rank = 0;
  let previous: number | string | undefined;
  return sorted.map((item, index) => {
    if (merit(item) !== previous) rank = index + 1;
    previous = merit(item);
    return { ...item, rank };
  });
}
