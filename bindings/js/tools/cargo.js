// Compiling a crate's modules, with the toolchain on the PATH.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';

const TARGET = 'wasm32-unknown-unknown';
const PROFILE = 'playproof-js';

/** A search spends no time in these crates' own code, so it is made small. Their generic code is compiled with the game. */
const COLD =
  /^(playproof-(api|engine|js|verifier)|(csv|js-sys|rayon|serde|wasm-bindgen|web-time).*|bincode|blake3|data-encoding|fixedbitset|indexmap|memchr|petgraph|strsim|zmij)$/;

const FLAGS = [
  '-Ctarget-feature=+simd128',
  // As much stack as a native program has.
  '-Clink-arg=-zstack-size=8388608',
  // A panic's message names its file, and the module will be published.
  `--remap-path-prefix=${homedir()}=~`,
];

/**
 * The build's settings, which are given here so that a maker's manifest needs none.
 * @param {string[]} small The crates to optimise for size.
 */
function settings(small) {
  const profile = { inherits: 'release', 'opt-level': 3, lto: true, 'codegen-units': 1, panic: 'abort', debug: false };
  return [...Object.entries(profile), ...small.map((name) => [`package.${name}.opt-level`, 'z'])]
    .map(([key, value]) => `--config=profile.${PROFILE}.${key}=${JSON.stringify(value)}`)
    .concat(`--config=target.${TARGET}.rustflags=${JSON.stringify(FLAGS)}`);
}

/**
 * @typedef {object} Module
 * @property {string} name
 * @property {Uint8Array<ArrayBuffer>} wasm
 * @property {string} bindings A script that defines `wasm_bindgen`.
 */

/** @typedef {{name: string, kind: string[], crate_types: string[]}} Target */

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {string | null} license
 * @property {string} manifest_path
 * @property {Target[]} targets
 * @property {{'playproof-js'?: {small?: string[]}} | null} metadata
 */

export class Crate {
  #folder;
  /** @type {{packages: Manifest[], target_directory: string}} */
  #metadata;

  /** @param {string} folder */
  constructor(folder) {
    const path = join(folder, 'Cargo.toml');
    if (!existsSync(path)) throw new Error(`there is no ${path}: \`--crate\` takes a crate's folder`);
    this.#folder = folder;
    if (!existsSync(this.#run('rustc', ['--print=target-libdir', `--target=${TARGET}`]).trim()))
      throw new Error(`this toolchain cannot build WebAssembly. Run \`rustup target add ${TARGET}\`, and try again`);
    this.#metadata = JSON.parse(this.#run('cargo', ['metadata', '--format-version=1', `--filter-platform=${TARGET}`]));
    const manifest = this.#metadata.packages.find((it) => realpathSync(it.manifest_path) === realpathSync(path));
    if (!manifest) throw new Error(`${path} is a workspace's: name the crate that calls \`playproof_js::export!\``);
    this.manifest = manifest;
  }

  /**
   * @param {string[]} [only] The names of the modules; by default all.
   * @returns {Module[]}
   */
  build(only) {
    const all = this.manifest.targets.filter((target) => target.crate_types.includes('cdylib'));
    if (all.length === 0)
      throw new Error(`${this.manifest.manifest_path} needs \`crate-type = ["cdylib"]\` under \`[lib]\``);
    const names = all.map((target) => target.name);
    const small = this.manifest.metadata?.['playproof-js']?.small ?? [];
    const unknown = [...(only ?? []), ...small].find((name) => !names.includes(name));
    if (unknown !== undefined) throw new Error(`no module \`${unknown}\`; the modules are ${names.join(', ')}`);

    const tool = this.#tool();
    const built = [true, false].flatMap((isSmall) => {
      const targets = all.filter(({ name }) => (only ?? names).includes(name) && small.includes(name) === isSmall);
      return targets.length > 0 ? this.#compile(targets, isSmall) : [];
    });
    const folder = join(this.#metadata.target_directory, TARGET, PROFILE, 'bound');
    const bare = ['--no-typescript', '--remove-name-section', '--remove-producers-section'];
    return built.sort().map((file) => {
      const name = basename(file, '.wasm');
      this.#run(tool, [file, '--target=no-modules', `--out-dir=${folder}`, ...bare]);
      const read = (/** @type {string} */ suffix) => readFileSync(join(folder, name + suffix));
      return { name, wasm: new Uint8Array(read('_bg.wasm')), bindings: read('.js').toString() };
    });
  }

  /**
   * @param {Target[]} targets
   * @param {boolean} isSmall
   * @returns {string[]} Their `.wasm` files.
   */
  #compile(targets, isSmall) {
    const { name: own, manifest_path: path } = this.manifest;
    const small = this.#metadata.packages
      .map(({ name }) => name)
      .filter((name) => ([own, 'playproof-solver'].includes(name) ? isSmall : COLD.test(name)));
    const chosen = targets.map(({ name, kind }) => (kind.includes('example') ? `--example=${name}` : '--lib'));
    const how = [`--target=${TARGET}`, `--profile=${PROFILE}`, '--message-format=json-render-diagnostics'];
    return this.#run('cargo', ['build', `--package=${own}`, ...chosen, ...how, ...settings(small)])
      .split('\n')
      .filter((line) => line.startsWith('{'))
      .map((line) => JSON.parse(line))
      .filter((line) => line.reason === 'compiler-artifact' && line.manifest_path === path)
      .flatMap((line) => line.filenames.filter((/** @type {string} */ file) => file.endsWith('.wasm')));
  }

  /** The wasm-bindgen tool, which must be of the library's own version. */
  #tool() {
    const version = this.#metadata.packages.find(({ name }) => name === 'wasm-bindgen')?.version;
    if (!version) throw new Error(`${this.manifest.manifest_path} does not depend on playproof-js`);
    const root = join(this.#metadata.target_directory, `wasm-bindgen-${version}`);
    const installed = join(root, 'bin', 'wasm-bindgen');
    const fits = (/** @type {string} */ tool) =>
      spawnSync(tool, ['--version'], { encoding: 'utf8' }).stdout?.split(/\s/)[1] === version;
    const found = ['wasm-bindgen', installed].find(fits);
    if (found) return found;
    // Unoptimised, it builds minutes sooner, and takes seconds longer.
    const quickly = ['--debug', '--config=profile.dev.debug=false', '--no-default-features', '--bin=wasm-bindgen'];
    this.#run('cargo', ['install', `wasm-bindgen-cli@${version}`, `--root=${root}`, ...quickly]);
    return installed;
  }

  /**
   * @param {string} program
   * @param {string[]} words
   * @returns {string} Its output. Its errors go to the terminal.
   */
  #run(program, words) {
    const { error, status, stdout } = spawnSync(program, words, {
      cwd: this.#folder,
      // Either of these would replace the flags that a module needs.
      env: { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined },
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (error) throw new Error(`cannot run ${program}: ${error.message}`);
    if (status !== 0) throw new Error(`\`${program} ${words[0]}\` failed`);
    return stdout;
  }
}
