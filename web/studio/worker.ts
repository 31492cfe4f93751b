// Runs the library. Its first message is the compiled module, and each later one a request.
import { zipSync } from "fflate";
import load, { type Exports } from "library-loader";
import { ARCHIVE, type Files, type FromWorker, type ToWorker } from "./messages";
import { unpack, ZipError } from "./check/unzip";

const MESSAGE = "message.json";
let loading: Promise<Exports>;

function give(library: Exports, path: string, bytes: Uint8Array) {
  const [name, block] = [library.allocateUTF8(path), library._malloc(bytes.length + 1)];
  library.HEAPU8.set(bytes, block);
  library.HEAPU8[block + bytes.length] = 0;
  library._studio_give(name, block, bytes.length);
  library._free(name);
}

function take(library: Exports, answer: number) {
  const files: Files = {};
  for (let index = 0; index < library._cw_files_count(answer); index++) {
    const path = library._cw_files_path(answer, index);
    const buffer = library._cw_files_find(answer, path) / 4;
    const [start, size] = library.HEAPU32.subarray(buffer, buffer + 2);
    files[library.UTF8ToString(path)] = library.HEAPU8.slice(start, start + size);
  }
  library._cw_files_free(answer);
  return files;
}

function answer(library: Exports, request: ToWorker): FromWorker {
  for (const [path, bytes] of Object.entries(unpack(request.files))) give(library, path, bytes);
  give(library, MESSAGE, new TextEncoder().encode(JSON.stringify(request.message)));
  const { [MESSAGE]: message, ...files } = take(library, library._studio_ask());
  if (request.zip) files[ARCHIVE] = zipSync({ [request.zip]: { ...files } }) as Uint8Array<ArrayBuffer>;
  return { message: JSON.parse(new TextDecoder().decode(message)), files };
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | ToWorker>) => {
  if (data instanceof WebAssembly.Module) {
    loading = new Promise((resolve, reject) =>
      load({
        instantiateWasm: (imports, use) => WebAssembly.instantiate(data, imports).then(use, reject),
        request: () => false, // A browser starts no other programs.
      }).then(resolve, reject),
    );
    return;
  }
  try {
    const reply = answer(await loading, data as ToWorker);
    postMessage(reply, { transfer: Object.values(reply.files).map((bytes) => bytes.buffer) });
  } catch (error) {
    const crashed = !(error instanceof ZipError);
    const words = crashed ? `Cartwright could not finish that (${error}). Your work is as it was.` : error.message;
    postMessage({ message: { error: words }, files: {}, crashed } satisfies FromWorker);
  }
};
