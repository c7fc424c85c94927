// `scripts/build-js`: compiles a crate's modules, and writes them into a package.

import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Crate } from './cargo.js';
import { checkFolder, writePackage } from './package.js';

const USAGE = `Usage: build-js OUT [--crate FOLDER] [--name NAME] [--only MODULE]...

Writes an npm package into the folder OUT.

  --crate FOLDER   A crate that calls playproof_js::export! [default: the built-in games]
  --name NAME      The package's name [default: the crate's; playproof for the built-in games]
  --only MODULE    Builds this one of the crate's modules, such as gems, and leaves out the others`;

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      crate: { type: 'string' },
      name: { type: 'string' },
      only: { type: 'string', multiple: true },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  if (positionals.length !== 1) throw new Error(`name one folder for the package\n\n${USAGE}`);
  const out = resolve(positionals[0]);
  checkFolder(out);

  const crate = new Crate(resolve(values.crate ?? fileURLToPath(new URL('..', import.meta.url))));
  const name = values.name ?? (values.crate ? crate.manifest.name : 'playproof');
  const { version, license } = crate.manifest;
  const games = await writePackage(out, { name, version, ...(license && { license }) }, crate.build(values.only));
  console.log(`The package ${name} is in ${out}, with ${games.join(', ')}.`);
}

main().catch((error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
});
