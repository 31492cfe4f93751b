// Box art, made in a worker of its own when a cover first comes into view.
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Library } from "../library";

export type Cover = { title: string; hero: string; villain: string; look: string; address: string };

const MOST_KEPT = 60;
const painter = new Library();
const covers = new Map<string, Promise<Cover>>();

export function coverOf(blueprint: string) {
  const cover =
    covers.get(blueprint) ??
    painter.ask("cover", { blueprint }).then(({ files, ...words }) => ({ ...words, address: URL.createObjectURL(new Blob([files["cover.png"]], { type: "image/png" })) }));
  covers.set(blueprint, cover);
  for (const [old, stale] of [...covers].slice(0, -MOST_KEPT)) {
    covers.delete(old);
    stale.then(({ address }) => URL.revokeObjectURL(address), () => {});
  }
  return cover;
}

/** Gives the cover once it is made, and the element that shows it. A game that has none can still be opened, which tells why. */
export function useCover(blueprint: string) {
  const cover = useSignal<Cover | undefined>(undefined);
  const box = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    let isWanted = true;
    const watcher = new IntersectionObserver(async (entries) => {
      const made = entries.some((entry) => entry.isIntersecting) && (await coverOf(blueprint).catch(() => undefined));
      if (made && isWanted) cover.value = made;
    }, { rootMargin: "300px" });
    if (box.current) watcher.observe(box.current);
    return () => {
      isWanted = false;
      watcher.disconnect();
    };
  }, [blueprint]);
  return [cover.value, <span ref={box} class="cover">{cover.value && <img src={cover.value.address} alt="" />}</span>] as const;
}
