import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../shell/controls";
import type { Point } from "./geometry";

const TARGET_PIXELS = 44;
const LARGEST_SCALE = 1.05;
const ZOOM_STEP = 1.4;

interface ViewportProps {
  /** The size of the scene, and that of its smallest target. */
  size: Point;
  target: number;
  children: ComponentChildren;
}

/** Fits a board to the room that there is, unless its cells would be too small to tap. Then it scrolls and zooms. */
export function Viewport({ size: [width, height], target, children }: ViewportProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Point>([320, 320]);
  const [zoomed, setZoomed] = useState<{ width: number; scale: number }>();
  /** The point of the scene that should stay in the middle, as shares of its size. */
  const middle = useRef<Point | null>(null);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = (): void => setRoom([element.offsetWidth, Number.parseFloat(getComputedStyle(element).maxHeight)]);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element.parentElement ?? element);
    addEventListener("resize", measure);
    return () => {
      observer.disconnect();
      removeEventListener("resize", measure);
    };
  }, []);

  const whole = Math.min(room[0] / width, room[1] / height, LARGEST_SCALE);
  const tappable = TARGET_PIXELS / target;
  const canZoom = whole < tappable;
  const scale = canZoom ? Math.max(whole, zoomed?.width === width ? zoomed.scale : tappable) : whole;

  const zoomTo = (wanted: number): void => {
    const { scrollLeft = 0, scrollTop = 0, clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    middle.current = [
      (scrollLeft + clientWidth / 2) / (width * scale),
      (scrollTop + clientHeight / 2) / (height * scale),
    ];
    setZoomed({ width, scale: Math.min(wanted, LARGEST_SCALE) });
  };
  useLayoutEffect(() => {
    const [element, kept] = [frame.current, middle.current];
    middle.current = null;
    if (!element || !kept) return;
    element.scrollTo(
      kept[0] * width * scale - element.clientWidth / 2,
      kept[1] * height * scale - element.clientHeight / 2,
    );
  });

  return (
    <div class="viewport">
      <div ref={frame} class={scale > whole ? "frame pans" : "frame"}>
        <div style={{ width: `${width * scale}px` }}>{children}</div>
      </div>
      {canZoom && (
        <div class="row zoom">
          <Button icon="minus" label="Zoom out" isOff={scale <= whole} onClick={() => zoomTo(scale / ZOOM_STEP)} />
          <Button onClick={() => zoomTo(scale > whole ? whole : tappable)}>
            {scale > whole ? "Part is hidden: see it all" : "Zoom to tap"}
          </Button>
          <Button
            icon="plus"
            label="Zoom in"
            isOff={scale >= LARGEST_SCALE}
            onClick={() => zoomTo(scale * ZOOM_STEP)}
          />
        </div>
      )}
    </div>
  );
}
