import { contains, type Rect } from './layout.ts';

export type Point = { x: number; y: number };

export type Region = {
  rect: Rect;
  /** Belongs to an overlay, which takes all mouse input while it is open. */
  isOverlay?: boolean;
  /** The point is relative to the region. */
  click?(at: Point): void;
  wheel?(by: number): void;
};

/** Which part of the screen is under the mouse. Components add their regions while mounted. */
export class Pointer {
  readonly #regions = new Set<Region>();

  add(region: Region): () => void {
    this.#regions.add(region);
    return () => this.#regions.delete(region);
  }

  /** The innermost region there that takes this kind of input. */
  regionAt(at: Point, input: 'click' | 'wheel', hasOverlay: boolean): Region | undefined {
    const size = ({ rect }: Region) => rect.width * rect.height;
    return [...this.#regions]
      .filter(({ rect, isOverlay = false }) => isOverlay === hasOverlay && contains(rect, at))
      .sort((a, b) => size(a) - size(b))
      .find((region) => region[input]);
  }
}
