// The function of port/host.h, as a library for Emscripten's linker.
/* global mergeInto, LibraryManager, Module, UTF8ToString, HEAPU8 */
mergeInto(LibraryManager.library, {
  /** @type {(name: number, bytes: number, size: number) => boolean} */
  host_request: function (name, bytes, size) {
    return Module.request(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size));
  },
});
