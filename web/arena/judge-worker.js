// The judge's own thread. The first message is the wasm module, and each later one a ruleset.
import { ArenaModule } from "./module.js";

/** @type {Promise<ArenaModule> | undefined} */
let loading;

addEventListener("message", async ({ data }) => {
  if (!loading) {
    loading = ArenaModule.load(data);
    return;
  }
  const module = await loading;
  const advice = JSON.parse(module.receive(module.call.judge(module.send(data))));
  postMessage({ text: data, advice, plot: module.receive(module.call.plot()) });
});
