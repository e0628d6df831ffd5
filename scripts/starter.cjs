#!/usr/bin/env node
// The build copies this to dist/<entry>.js. It runs that entry's bundle with the code that V8 compiled last time,
// which is a third of a start. Node's own compile cache would do, but needs Node 22.
const { readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const LONG_LIFE_SECONDS = 3;
const WORTHWHILE_GROWTH = 1.02;

// By command, the bundle to run and its digest. The build fills it in.
const bundles = BUNDLES;
const [name, digest] = Object.hasOwn(bundles, process.argv[2]) ? bundles[process.argv[2]] : bundles[''];
const bundle = join(__dirname, `${name}.bundle.js`);
// The server runs other code than the commands do.
const use = process.argv[2] === 'mcp' ? 'mcp' : 'main';
// V8 tells sources apart only by their length, so this name holds a digest.
const cache = `${bundle}.${digest}.${use}.${process.version}.cache`;

function readCache() {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

/** The cache holds only what has run. A process that has lived long adds to it, and can spare the 30 ms. */
function writeCache() {
  const known = script.cachedDataRejected === false ? cachedData.length : 0;
  if (known > 0 && process.uptime() < LONG_LIFE_SECONDS) return;
  try {
    const compiled = script.createCachedData();
    if (compiled.length < known * WORTHWHILE_GROWTH) return;
    writeFileSync(`${cache}.${process.pid}`, compiled, { flush: true });
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // An installation that cannot be written only starts more slowly.
  }
}

const cachedData = readCache();
const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle, cachedData });
process.once('exit', writeCache);
script.runInThisContext()(require, __filename, pathToFileURL(__filename).href);
