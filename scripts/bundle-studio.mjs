// Usage: node bundle-studio.mjs VERSION LOADER OUTPUT LICENCE...
// Writes the studio as one file: web/studio, and the library that Emscripten's LOADER has beside it.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [version, loader, output, ...licences] = process.argv.slice(2);
const root = fileURLToPath(new URL("..", import.meta.url));
/** @type {Set<string>} The folders of the packages whose code is in the page. */
const packages = new Set();

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [`web/studio/${entry}`],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    legalComments: "none",
    target: ["chrome111", "firefox115", "safari16.4"],
    ...options,
  });
  for (const input of Object.keys(metafile?.inputs ?? {})) packages.add(/^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? "");
  return outputFiles?.[0].text ?? "";
}

/** @param {Buffer | string} contents */
const packed = (contents) => gzipSync(contents).toString("base64");

const worker = await bundle("worker.ts", { alias: { "library-loader": loader } });
const script = await bundle("main.tsx", { define: { WORKER_SOURCE: JSON.stringify(worker), VERSION: JSON.stringify(version) } });
const style = await bundle("page.css", { loader: { ".woff2": "dataurl" } });
packages.delete("");
/** @param {string} folder */
const licenceIn = (folder) => path.join(folder, fs.readdirSync(folder).find((name) => /^LICEN[CS]E$/.test(name)) ?? "LICENSE");
const notices = [...licences, ...[...packages].sort().map((folder) => licenceIn(path.join(root, folder)))];

/** @type {Record<string, string>} */
const parts = {
  script,
  style,
  library: packed(fs.readFileSync(loader.replace(/js$/, "wasm"))),
  licences: packed(notices.map((file) => `== ${path.relative(root, file).replace(/^.*(node_modules|portable)\//, "")}\n\n${fs.readFileSync(file)}`).join("\n")),
};
fs.writeFileSync(output, fs.readFileSync(path.join(root, "web/studio/page.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]));
