// Bundles the CLI and the keeper with their libraries, which starts far sooner than loading them module by module.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

const ENTRIES = { 'pharo-agent': 'src/cli/main.ts', keeper: 'src/keeper/main.ts' };

// Some of the libraries are CommonJS, and expect these.
const COMMONJS_SHIM = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
const __filename = require('node:url').fileURLToPath(import.meta.url);`;

/** Node 22 can keep compiled code between runs, but only for what is loaded after it was asked to. */
function starterOf(name) {
  return `#!/usr/bin/env node
process.getBuiltinModule('node:module').enableCompileCache?.();
await import('./${name}-main.js');
`;
}

function digestOfSources() {
  const digest = createHash('sha256');
  for (const folder of ['src', 'bridge']) {
    for (const name of readdirSync(join(root, folder), { recursive: true }).sort()) {
      const path = join(root, folder, name);
      if (statSync(path).isFile()) digest.update(readFileSync(path));
    }
  }
  return digest.digest('hex').slice(0, 8);
}

function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const files = readdirSync(join(root, folder)).filter((each) => /^(licen[sc]e|notice)/i.test(each));
    return [
      `${name} ${version} (${license})`,
      ...files.map((file) => readFileSync(join(root, folder, file), 'utf8')),
    ].join('\n\n');
  });
}

rmSync(dist, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: ENTRIES,
  entryNames: '[name]-main',
  outdir: dist,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // Names stay, so that a stack in a bug report can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  banner: { js: COMMONJS_SHIM },
  define: { BUILD_DIGEST: JSON.stringify(digestOfSources()) },
  metafile: true,
  logLevel: 'warning',
});
for (const name of Object.keys(ENTRIES)) writeFileSync(join(dist, `${name}.js`), starterOf(name), { mode: 0o755 });
writeFileSync(join(dist, 'LICENSES.txt'), licencesOf(Object.keys(metafile.inputs)).join(`\n${'-'.repeat(80)}\n`));
