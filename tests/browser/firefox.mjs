// A stock Firefox, which Playwright drives through WebDriver BiDi.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { firefox } from "playwright-core";

/** It looks up no host, so it makes no connection of its own. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
};
/** Animation, and processes that are started ahead of need, only slow a test. */
const LEAN = { "ui.prefersReducedMotion": 1, "dom.ipc.processPrelaunch.enabled": false, "browser.newtab.preload": false };
const COARSE_POINTER = 1;
const TOUCH_SCREEN = { "dom.w3c_touch_events.enabled": 1, "ui.primaryPointerCapabilities": COARSE_POINTER, "ui.allPointerCapabilities": COARSE_POINTER };

/** Firefox makes no sound without a sound card. This one plays to nowhere. */
async function startSoundCard() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cartwright-sound-"));
  const socket = path.join(folder, "socket");
  const modules = ["module-null-sink", `module-native-protocol-unix socket=${socket} auth-anonymous=1`];
  const server = spawn("pulseaudio", ["-n", "--exit-idle-time=-1", "--use-pid-file=no", ...modules.map((module) => `--load=${module}`)], {
    env: { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, DBUS_SESSION_BUS_ADDRESS: "disabled:" },
    stdio: "ignore",
  });
  await once(server, "spawn");
  server.unref();
  process.on("exit", () => {
    server.kill("SIGKILL");
    fs.rmSync(folder, { recursive: true, force: true });
  });
  return `unix:${socket}`;
}

/** Like one of Playwright's browsers. A touch screen is a setting of the whole program, so it has a Firefox of its own. */
export async function launchFirefox(executablePath) {
  const env = { ...process.env, PULSE_SERVER: await startSoundCard() };
  const running = new Map();
  return {
    async newContext({ hasTouch = false, viewport, deviceScaleFactor }) {
      const firefoxUserPrefs = { ...OFFLINE, ...LEAN, ...(hasTouch && TOUCH_SCREEN) };
      if (!running.has(hasTouch)) running.set(hasTouch, await firefox.launch({ channel: "moz-firefox", executablePath, env, firefoxUserPrefs }));
      return running.get(hasTouch).newContext({ viewport, deviceScaleFactor });
    },
    close: () => Promise.all([...running.values()].map((browser) => browser.close())),
  };
}
