// Bundles the CLI and the keeper with their libraries, which starts far sooner than loading them module by module.
import { createHash, hash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

const ENTRIES = { 'pharo-agent': 'src/cli/main.ts', keeper: 'src/keeper-main.ts' };
/** Commands of pharo-agent that have a bundle of their own. */
const COMMANDS = { hook: 'src/hooks/main.ts', chat: 'src/chat/main.ts', console: 'src/console/main.ts' };
/** The console's page: each file that a browser gets, and its source. */
const PAGE = {
  'index.html': 'index.html',
  'page.js': 'main.tsx',
  'page.css': 'styles/page.css',
  'icon.svg': 'icon.svg',
};

const FOR_NODE = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // Names stay, so that a stack in a bug report can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
};

/** A bundle is one function, for starter.cjs to compile and call, so it can hold no import. */
const requireBuiltins = {
  name: 'require-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind }) =>
      isBuiltin(path) ? { path, namespace: kind === 'import-statement' ? 'imported' : 'required' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = requireBuiltin('${path}');`,
    }));
    // Were this CommonJS too, each importer would get a copy of all its exports, which costs a start 10 ms.
    onLoad({ filter: /./, namespace: 'imported' }, async ({ path }) => ({
      contents: Object.keys(await import(path))
        .map((name) => [name, `requireBuiltin('${path}')${name === 'default' ? '' : `.${name}`}`])
        .map(([name, value]) => `const $${name} = /* @__PURE__ */ (() => ${value})(); export { $${name} as ${name} };`)
        .join('\n'),
    }));
  },
};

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

function writeStarter(name, commands) {
  const digested = (each) => [each, hash('sha256', readFileSync(join(dist, `${each}.bundle.js`))).slice(0, 12)];
  const bundles = Object.fromEntries([['', digested(name)], ...commands.map((each) => [each, digested(each)])]);
  const starter = readFileSync(join(root, 'scripts/starter.cjs'), 'utf8').replace('BUNDLES', JSON.stringify(bundles));
  writeFileSync(join(dist, `${name}.js`), starter, { mode: 0o755 });
}

/** An input's path is from the root, unless a link leads to another drive of Windows. */
function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(resolve(root, folder, 'package.json'), 'utf8'));
    const files = readdirSync(resolve(root, folder)).filter((each) => /^(licen[sc]e|notice)/i.test(each));
    return [
      `${name} ${version} (${license})`,
      ...files.map((file) => readFileSync(resolve(root, folder, file), 'utf8')),
    ].join('\n\n');
  });
}

rmSync(dist, { recursive: true, force: true });
const { metafile } = await build({
  ...FOR_NODE,
  entryPoints: { ...ENTRIES, ...COMMANDS },
  entryNames: '[name].bundle',
  format: 'esm',
  plugins: [requireBuiltins],
  banner: { js: "(async function (requireBuiltin, __filename, __url) { 'use strict';" },
  footer: { js: '})' },
  define: { BUILD_DIGEST: JSON.stringify(digestOfSources()), 'import.meta.url': '__url' },
});
// Only the keeper of an image with a script loads this, and its MCP client would double the keeper's bundle.
const forwarder = await build({ ...FOR_NODE, entryPoints: ['src/extensions/forwarder.ts'], format: 'cjs' });
const page = await build({
  absWorkingDir: root,
  entryPoints: Object.entries(PAGE).map(([out, name]) => ({ in: `src/console/page/${name}`, out: out.split('.')[0] })),
  outdir: join(dist, 'console'),
  bundle: true,
  format: 'esm',
  target: 'es2023',
  minify: true,
  loader: { '.html': 'copy', '.svg': 'copy' },
  metafile: true,
  logLevel: 'warning',
});
writeStarter('pharo-agent', Object.keys(COMMANDS));
writeStarter('keeper', []);
writeFileSync(join(dist, 'package.json'), '{ "type": "commonjs" }\n');
writeFileSync(
  join(dist, 'LICENSES.txt'),
  licencesOf(Object.keys({ ...metafile.inputs, ...forwarder.metafile.inputs, ...page.metafile.inputs })).join(
    `\n${'-'.repeat(80)}\n`,
  ),
);
