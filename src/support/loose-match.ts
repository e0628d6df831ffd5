/**
 * Where `wanted` occurs in a text: exactly, or else with any white space for any other, since tabs often arrive as
 * spaces. It builds no pattern from `wanted`, which may be too long for one.
 */
export function placesOfText(text: string, wanted: string): { start: number; end: number }[] {
  if (text.includes(wanted)) return exactPlaces(text, wanted);
  const offsets = Array.from(text.matchAll(/\s+|\S/g), ({ index }) => index);
  const inText = (offset: number): number => offsets[offset] ?? text.length;
  const places = exactPlaces(squeezed(text), squeezed(wanted.trim()));
  return places.map(({ start, end }) => ({ start: inText(start), end: inText(end) }));
}

function exactPlaces(text: string, wanted: string): { start: number; end: number }[] {
  if (wanted === '') return [];
  const places = [];
  for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + wanted.length))
    places.push({ start, end: start + wanted.length });
  return places;
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, ' ');
}
