// The program knows one kind of path, with forward slashes and one root. So on Windows it sees C:\games as
// /C:/games, and \\server\share as /UNC:/server/share. Elsewhere paths pass unchanged.

/** @param {string} path @param {string} platform */
export function toProgramPath(path, platform = process.platform) {
  if (platform !== "win32") return path;
  return path.replaceAll("\\", "/").replace(/^\/\/(?=[^/])/, "/UNC:/").replace(/^[a-z]:(?=\/)/i, (drive) => `/${drive.toUpperCase()}`);
}

/** @param {string} path @param {string} platform */
export function toHostPath(path, platform = process.platform) {
  if (platform !== "win32") return path;
  return path.replace(/^\/UNC:\//, "//").replace(/^\/([a-z]:)(\/|$)/i, "$1/");
}

/** A word of the command line, which may be a path or --option=PATH. @param {string} word @param {string} platform */
export function toProgramWord(word, platform = process.platform) {
  const [option] = /^--[a-z-]+=|^-[a-z]|/.exec(word) ?? [""];
  const value = word.slice(option.length);
  return /\\|^[a-z]:\//i.test(value) ? option + toProgramPath(value, platform) : word;
}
