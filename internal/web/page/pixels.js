// Pixel art that belongs to no one game: textures for ground, and figures.

/** @typedef {[number, number, number]} Colour */
/** @typedef {(pen: CanvasRenderingContext2D, colour: Colour, roll: (n: number) => number) => void} Texture */

/** Pixels along one side of a cell. */
export const CELL = 16;

/** @param {Colour} colour @param {number} by from -1 for black to 1 for white */
export function shade(colour, by) {
  return `rgb(${colour.map((v) => Math.round(by < 0 ? v * (1 + by) : v + (255 - v) * by)).join(" ")})`;
}

/** Scrambles numbers, so that ground varies from cell to cell and never from frame to frame. @param {number} a @param {number} b */
export function hash(a, b) {
  const h = Math.imul(a ^ Math.imul(b, 0x9e3779b1), 0x85ebca6b);
  return (Math.imul(h ^ (h >>> 15), 0xc2b2ae35) >>> 8);
}

/** @param {CanvasRenderingContext2D} pen @param {string} style @param {number} x @param {number} y */
function dab(pen, style, x, y, width = 1, height = 1) {
  pen.fillStyle = style;
  pen.fillRect(x, y, width, height);
}

/** @param {number} height @returns {Texture} */
function courses(height) {
  return (pen, colour, roll) => {
    for (let y = 0; y < CELL; y += height) {
      for (let x = (y / height) % 2 ? -4 : 0; x < CELL; x += 8) {
        dab(pen, shade(colour, -0.28), x, y, 8, height);
        dab(pen, shade(colour, (roll(5) - 2) / 40), x, y, 7, height - 1);
        dab(pen, shade(colour, 0.12), x, y, 7, 1);
      }
    }
  };
}

/** Each is drawn over a cell that is already filled with its colour. @type {Record<string, Texture>} */
export const TEXTURES = {
  grass(pen, colour, roll) {
    for (let i = 0; i < 5; i++) dab(pen, shade(colour, 0.06), roll(15), roll(16), 2);
    for (let i = roll(3); i > 0; i--) {
      const x = roll(13), y = roll(13);
      dab(pen, shade(colour, -0.16), x, y, 1, 2);
      dab(pen, shade(colour, -0.16), x + 2, y + 1, 1, 2);
    }
  },
  earth(pen, colour, roll) {
    for (let i = 0; i < 7; i++) dab(pen, shade(colour, i % 2 ? 0.07 : -0.12), roll(15), roll(16), 1 + roll(2));
  },
  water(pen, colour, roll) {
    for (let i = 0; i < 3; i++) {
      const x = roll(11), y = 5 * i + roll(4);
      dab(pen, shade(colour, i ? 0.16 : -0.1), x, y, 3 + roll(3));
    }
  },
  cliff(pen, colour, roll) {
    for (let i = 0; i < 5; i++) {
      const x = roll(12), y = roll(14), width = 2 + roll(3);
      dab(pen, shade(colour, 0.1), x, y, width);
      dab(pen, shade(colour, -0.16), x + 1, y + 1, width);
    }
  },
  paving: courses(8),
  bricks: courses(4),
};

/**
 * Draws rows of letters, each of which the palette may give a colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} rows
 * @param {Map<string, string>} palette
 */
export function stamp(pen, rows, palette) {
  for (const [y, row] of rows.entries()) {
    for (const [x, letter] of [...row].entries()) {
      const style = palette.get(letter);
      if (style) dab(pen, style, x, y);
    }
  }
}

/** The palette of the figures below. A and a are a figure's own colour. @param {Colour} colour */
export function figurePalette(colour) {
  return new Map(Object.entries({
    k: "#1c1626", w: "#f6f1e4", s: "#b9b4c2", p: "#f0b48c", h: "#7a4c2b", b: "#a9733f", y: "#ffd95e", r: "#e0485a", z: "#00000040",
    A: shade(colour, 0), a: shade(colour, -0.3),
  }));
}

export const FIGURES = {
  hero: [
    "........ww......", "......kkwk......", ".....kAAAAk.....", "....kAAAAAak....", "...kaaaaaaaak...", "....khpppppk....",
    "....khpkppkk....", "....khpppppk....", ".....kyyyyk.....", "...kkAAAAAakk...", "..kbkAAAAAakpk..", "..kbkhhyyhhkk...",
    "...kkAAAAaak....", ".....khkkhk.....", "....zkkzzkkz....", ".....zzzzzz.....",
  ],
  folk: [
    "", "", "......kkkk", ".....kAAAak", "....kAppppak", "....kAkppkak", "....kAppppak", ".....kAAAak", "....kAAAAaak",
    "...kpAAAAaapk", "....kAAyyaak", "....kAAAAaak", "....kAAAAaak", "...zkkkkkkkkz", "....zzzzzzzz",
  ],
  beast: [
    "", "", "...k........k", "..kwk.kkkk.kwk", "..kwkkAAAAkkwk", "...kAAAAAAAak", "..kAAwwAAwwAak", "..kAAwkAAwkAak", "..kAAAAAAAAAak",
    "..kAAkkkkkkAak", "..kAAwkwwkwAak", "..kaAAAAAAAaak", "..kaakaaaakaak", "..zkkzkkkkzkkz", "...zzzzzzzzzz",
  ],
  corpse: [
    "", "", "", "", "", "", "...kkkk", "..kwwwwk", "..kwkwkk..kk.kk", "..kwwwsk.kwwkwsk", "...kwskkkkkwwkk", "..kkkkkwwwskkhbk",
    ".kwskwwskkk.kbbk", "..kkzkkkzzzzzkk", "...zzzzzz",
  ],
  pile: ["", "", "", "", "", "......k.kk", "......kbbk", ".......kyk", ".....kkbbbk", "....kbbbbbhk", "....kbbbbhhk", "....kbbhhhhk", "...zzkkkkkkzz", "....zzzzzzzz"],
  item: ["", "..kkkk", ".kwAAak", "kAAAAaak", ".kAAaak", "..kaak", "...kk"],
};
