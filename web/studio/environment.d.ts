// What scripts/bundle-studio.mjs supplies.

declare const WORKER_SOURCE: string;
declare const VERSION: string;

/** Emscripten's loader for the library. */
declare module "library-loader" {
  export type Exports = {
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAPU32: Uint32Array;
    UTF8ToString(text: number): string;
    allocateUTF8(text: string): number;
    _malloc(size: number): number;
    _free(block: number): void;
    _studio_give(path: number, bytes: number, size: number): void;
    _studio_ask(): number;
    _cw_files_count(files: number): number;
    _cw_files_path(files: number, index: number): number;
    _cw_files_find(files: number, path: number): number;
    _cw_files_free(files: number): void;
  };
  export default function load(settings: {
    instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): object;
    request(): boolean;
  }): Promise<Exports>;
}
