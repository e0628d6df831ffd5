// Prints how many Tonel files below the working directory hold a text.
import { readdirSync, readFileSync } from 'node:fs';

const names = readdirSync('.', { recursive: true }).filter((name) => name.endsWith('.st'));
console.log(names.filter((name) => readFileSync(name, 'utf8').includes(process.argv[2])).length);
