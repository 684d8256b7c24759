// The classes' shapes, for the canvas and for legends alike. All have about the same area.

/** @type {Record<string, number[][]>} */
// prettier-ignore
const CORNERS = {
  square: [[-0.87, -0.87], [0.87, -0.87], [0.87, 0.87], [-0.87, 0.87]],
  triangle: [[0, -1.35], [1.2, 0.8], [-1.2, 0.8]],
  diamond: [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
  wedge: [[0, 1.35], [1.2, -0.8], [-1.2, -0.8]],
  tick: [[-0.15, -1.4], [0.15, -1.4], [0.15, 1.4], [-0.15, 1.4]], // not a class's
};

/**
 * @param {CanvasPath} path
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function traceShape(path, shape, x, y, radius) {
  const corners = CORNERS[shape];
  if (!corners) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return;
  }
  const [lastX, lastY] = corners[corners.length - 1];
  path.moveTo(x + lastX * radius, y + lastY * radius);
  for (const [dx, dy] of corners) path.lineTo(x + dx * radius, y + dy * radius);
}

/**
 * An SVG path on a 24 × 24 grid.
 * @param {string} shape
 */
export function shapeOutline(shape) {
  const corners = CORNERS[shape];
  if (!corners) return "M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0";
  return `M${corners.map(([dx, dy]) => `${12 + 8 * dx} ${12 + 8 * dy}`).join("L")}z`;
}
