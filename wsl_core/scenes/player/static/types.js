// The shapes of ../scene.py once unpacked, and of what a layer is drawn with.

/**
 * @typedef {import("./unpack.js").Track} Track
 * @typedef {{name: string, colour: string, shape: string}} Style
 * @typedef {{label: string, glyph: string, colour: string, values: string[]}} Key
 * @typedef {{label: string, glyph: string, on: boolean}} Toggle
 * @typedef {{kind: string, toggle: Toggle | null} & Record<string, any>} Layer
 * @typedef {{name: string, question: string}} Topic
 * @typedef {[number, number, number, number]} Extent
 */

/**
 * @typedef {object} PanelSpec
 * @property {string} name
 * @property {string} title
 * @property {string} help
 * @property {AxisSpec} x
 * @property {AxisSpec} y
 * @property {boolean} has_one_scale
 * @property {Layer[]} layers
 * @property {Key[]} keys
 * @property {string} size
 * @property {number} first_frame
 * @property {Topic} topic
 * @property {[number, number] | null} matters
 */

/**
 * @typedef {object} AxisSpec
 * @property {[number, number]} range
 * @property {string} title
 * @property {number[] | null} ticks
 * @property {string[] | null} [labels]
 * @property {boolean} [log]
 * @property {boolean} [whole]
 * @property {boolean} [percent]
 * @property {boolean} [grid]
 * @property {boolean} [zero_line]
 * @property {boolean} fixed
 */

/**
 * @typedef {object} Scene
 * @property {string} view
 * @property {string} ink The colour that stands for the theme's text colour.
 * @property {string[]} captions
 * @property {{frame: number, name: string}[]} stages
 * @property {Style[]} styles
 * @property {Rows} rows
 * @property {PanelSpec[]} panels
 * @property {Maths | null} maths
 * @property {number | null} opening
 * @property {string} link_note
 * @property {number[]} link_steps
 * @property {import("./dial.js").Dial | null} dial
 * @property {{question: string, scene: Scene} | null} veil
 */

/**
 * @typedef {object} Rows
 * @property {string[]} names
 * @property {string[]} facts
 * @property {Track} styles
 * @property {Record<string, Track>} measures
 * @property {Record<string, Track>} other_styles
 * @property {Contents | null} contents
 * @property {string} run
 */

/**
 * @typedef {object} Contents
 * @property {[string, Track | string[]][]} columns
 * @property {number} n_left_out
 * @property {Track | null} pixels
 * @property {number} side
 */

/** @typedef {{lines: string[], workings: [number, string, string][], reasons: any, terms: string[]}} Maths */

/**
 * @typedef {object} Axis
 * @property {(value: number) => number} toPixel
 * @property {(pixel: number) => number} toValue
 * @property {number} start The plot area's first pixel.
 * @property {number} length
 */

/**
 * @typedef {object} View
 * @property {CanvasRenderingContext2D} context
 * @property {Axis} x
 * @property {Axis} y
 * @property {number} frame
 * @property {number} from The frame that the marks are gliding from.
 * @property {number} blend How far they have come, up to 1.
 * @property {number | null} selected
 * @property {Style[]} styles
 * @property {Track} rowStyles
 * @property {number} radius Of a point, in pixels.
 * @property {string} ink
 * @property {string} paper
 * @property {string} accent
 * @property {string} font
 * @property {boolean} isVector If so, marks are drawn as shapes however many they are.
 * @property {(colour: string) => string} themed
 * @property {WeakMap<object, any>} cache Emptied whenever the axes or the theme change.
 */

/** @typedef {{row?: number, rows?: number[], frame?: number, text?: string}} Hit */

export {};
