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
const STEP = 1.5;
/** The scale at which a place can be made out. */
const READABLE = 0.8;

export const boxOf = ({ x, y, picture }: Placed) => ({ left: `${x}px`, top: `${y}px`, width: `${picture.width}px`, height: `${picture.height}px` });

type Props = {
  label: string;
  places: Placed[];
  /** The whole map is shown whenever this changes. */
  identity: unknown;
  /** These are brought into view whenever `attention` changes. */
  wanted: Placed[];
  attention: unknown;
  children: ComponentChildren;
};

export function Viewport({ label, places, identity, wanted, attention, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().scaleExtent([0.05, 6]).clickDistance(6).touchable(true), []);
  const surface = () => select(frame.current as HTMLDivElement);

  function show(some: Placed[], largest: number) {
    if (!frame.current?.clientWidth || !some.length) return;
    const { clientWidth: width, clientHeight: height } = frame.current;
    const [left, top] = [Math.min(...some.map(({ x }) => x)), Math.min(...some.map(({ y }) => y))];
    const right = Math.max(...some.map(({ x, picture }) => x + picture.width));
    const bottom = Math.max(...some.map(({ y, picture }) => y + picture.height));
    const scale = Math.min(largest, width / (right - left + 2 * MARGIN), height / (bottom - top + 3 * MARGIN));
    surface().call(behaviour.transform, zoomIdentity.translate(width / 2, height / 2).scale(scale).translate(-(left + right) / 2, -(top + bottom) / 2));
  }

  function reveal(some: Placed[]) {
    if (!frame.current) return;
    const { clientWidth, clientHeight } = frame.current;
    const view = zoomTransform(frame.current);
    const isInView = ({ x, y, picture }: Placed) =>
      view.applyX(x) >= 0 && view.applyY(y) >= 0 && view.applyX(x + picture.width) <= clientWidth && view.applyY(y + picture.height) <= clientHeight;
    if (!some.every(isInView) || view.k < READABLE / 2) show(some, Math.max(view.k, READABLE));
  }

  function followFocus(target: EventTarget | null) {
    if (target instanceof HTMLElement && target.matches(":focus-visible"))
      reveal([{ x: target.offsetLeft, y: target.offsetTop, picture: { file: "", width: target.offsetWidth, height: target.offsetHeight } }]);
  }

  useLayoutEffect(() => {
    behaviour.on("zoom", ({ transform: { x, y, k } }) => {
      world.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
      world.current?.style.setProperty("--scale", k);
      world.current?.classList.toggle("far", k < 0.55);
      world.current?.classList.toggle("near", k >= 1);
    });
    surface().call(behaviour).on("dblclick.zoom", null);
  }, []);
  useLayoutEffect(() => show(places, 2), [identity]);
  useLayoutEffect(() => reveal(wanted), [attention]);

  return (
    <section class="map" aria-label={label}>
      <div ref={frame} class="map-frame" onFocusIn={(event) => followFocus(event.target)}>
        <div ref={world} class="map-world">{children}</div>
      </div>
      <div class="map-tools">
        <Button label="Zoom in" icon={Plus} look="bare" onClick={() => surface().call(behaviour.scaleBy, STEP)} />
        <Button label="Zoom out" icon={Minus} look="bare" onClick={() => surface().call(behaviour.scaleBy, 1 / STEP)} />
        <Button label="Show the whole map" icon={Maximize} look="bare" onClick={() => show(places, 2)} />
      </div>
    </section>
  );
}
