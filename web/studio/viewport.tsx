// A map that can be dragged, pinched and zoomed. Its places are buttons, so the keyboard reaches them too.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { Maximize, Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Picture } from "./messages";
import { Button } from "./widgets";

export type Placed = { x: number; y: number; picture: Picture };

const MARGIN = 44;
const TOOLS_HEIGHT = 44;
const STEP = 1.5;
/** The scale at which a place can be made out. */
const READABLE = 0.8;
/** The least scale at which names are shown. */
const LABELLED = 0.28;

const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const boxOf = ({ x, y, picture }: Placed) => ({ left: `${x}px`, top: `${y}px`, width: `${picture.width}px`, height: `${picture.height}px` });

/** The nearest of the places that lie that way. Straying to the side counts double. */
function neighbourOf(place: HTMLElement, [across, down]: [number, number]) {
  const middle = (one: HTMLElement) => [one.offsetLeft + one.offsetWidth / 2, one.offsetTop + one.offsetHeight / 2];
  const [x, y] = middle(place);
  const costs = [...(place.parentElement?.querySelectorAll<HTMLElement>(".place") ?? [])].map((other) => {
    const [otherX, otherY] = middle(other);
    const ahead = (otherX - x) * across + (otherY - y) * down;
    return { other, ahead, cost: ahead + 2 * Math.abs((otherX - x) * down - (otherY - y) * across) };
  });
  return costs.filter(({ ahead }) => ahead > 0).sort((left, right) => left.cost - right.cost)[0]?.other;
}

function moveFocus(event: KeyboardEvent) {
  if (!(event.key in ARROWS) || !(event.target instanceof HTMLElement)) return;
  event.preventDefault();
  neighbourOf(event.target, ARROWS[event.key])?.focus();
}

type Props = {
  label: string;
  places: Placed[];
  /** The whole map is shown whenever this changes. */
  identity: unknown;
  /** These are brought into view whenever `attention` changes. */
  wanted: Placed[];
  attention: unknown;
  children: ComponentChildren;
  legend?: ComponentChildren;
};

export function Viewport({ label, places, identity, wanted, attention, children, legend }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().scaleExtent([0.05, 6]).clickDistance(6).touchable(true), []);
  /** Until the user moves the map, all of it stays in view as it or the window changes. */
  const isWhole = useRef(true);
  const latest = useRef(places);
  latest.current = places;
  const surface = () => select(frame.current as HTMLDivElement);

  function show(some: Placed[], largest: number) {
    if (!frame.current?.clientWidth || !some.length) return;
    const [width, height] = [frame.current.clientWidth, frame.current.clientHeight - TOOLS_HEIGHT];
    const [left, top] = [Math.min(...some.map(({ x }) => x)), Math.min(...some.map(({ y }) => y))];
    const right = Math.max(...some.map(({ x, picture }) => x + picture.width));
    const bottom = Math.max(...some.map(({ y, picture }) => y + picture.height));
    const scale = Math.min(largest, width / (right - left + 2 * MARGIN), height / (bottom - top + 2 * MARGIN));
    surface().call(behaviour.transform, zoomIdentity.translate(width / 2, height / 2).scale(scale).translate(-(left + right) / 2, -(top + bottom) / 2));
  }

  function showWhole() {
    show(latest.current, 2);
    isWhole.current = true;
  }

  function reveal(some: Placed[]) {
    if (!frame.current?.clientWidth || !some.length) return;
    const { clientWidth, clientHeight } = frame.current;
    const view = zoomTransform(frame.current);
    const isInView = ({ x, y, picture }: Placed) =>
      view.applyX(x) >= 0 && view.applyY(y) >= 0 && view.applyX(x + picture.width) <= clientWidth && view.applyY(y + picture.height) <= clientHeight;
    if (!some.every(isInView) || view.k < LABELLED) show(some, Math.max(view.k, READABLE));
  }

  function followFocus(target: EventTarget | null) {
    if (target instanceof HTMLElement && target.matches(":focus-visible"))
      reveal([{ x: target.offsetLeft, y: target.offsetTop, picture: { file: "", width: target.offsetWidth, height: target.offsetHeight } }]);
  }

  useLayoutEffect(() => {
    behaviour.on("zoom", ({ transform: { x, y, k } }) => {
      isWhole.current = false;
      world.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
      world.current?.style.setProperty("--scale", k);
      world.current?.classList.toggle("far", k < LABELLED);
      world.current?.classList.toggle("near", k >= 1);
    });
    surface().call(behaviour).on("dblclick.zoom", null);
    const watcher = new ResizeObserver(() => isWhole.current && showWhole());
    watcher.observe(frame.current as HTMLDivElement);
    return () => watcher.disconnect();
  }, []);
  useLayoutEffect(showWhole, [identity]);
  useLayoutEffect(() => void (isWhole.current && showWhole()), [places]);
  useLayoutEffect(() => reveal(wanted), [attention]);

  return (
    <section class="map" aria-label={label}>
      <div ref={frame} class="map-frame" onFocusIn={(event) => followFocus(event.target)} onKeyDown={moveFocus}>
        <div ref={world} class="map-world">{children}</div>
      </div>
      {legend}
      <div class="map-tools">
        <Button label="Zoom in" icon={Plus} look="bare" onClick={() => surface().call(behaviour.scaleBy, STEP)} />
        <Button label="Zoom out" icon={Minus} look="bare" onClick={() => surface().call(behaviour.scaleBy, 1 / STEP)} />
        <Button label="Show the whole map" icon={Maximize} look="bare" onClick={showWhole} />
      </div>
    </section>
  );
}
