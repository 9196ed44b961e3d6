// A 240x320 panel: an ST7789 (IPS; MADCTL 0x60 is upright) or an ILI9341 (TN; 0x28 is).

const WIDTH = 320, HEIGHT = 240;
const SWRESET = 0x01, SLPIN = 0x10, SLPOUT = 0x11, INVOFF = 0x20, INVON = 0x21, DISPOFF = 0x28;
const DISPON = 0x29, CASET = 0x2a, RASET = 0x2b, RAMWR = 0x2c, MADCTL = 0x36, COLMOD = 0x3a;
const RAMWRC = 0x3c; // more pixels, from where the last ones ended
const MY = 0x80, MX = 0x40, MV = 0x20, BGR = 0x08;

export class Panel {
  /** `report([start, end, x, y, width, height])` gets each burst of pixels, in microseconds. */
  constructor(kind, report) {
    // The usual ILI9341 glass is mirrored and has red and blue swapped. IPS shows a negative.
    Object.assign(this, kind === 'ili9341' ? { glass: MX | BGR, ips: false } : { glass: 0, ips: true });
    Object.assign(this, { report, pixels: new Uint16Array(WIDTH * HEIGHT), drawnAt: -1, burst: null });
    this.reset();
  }

  reset() {
    this.endBurst();
    Object.assign(this, {
      command: 0, given: [], access: this.glass, awake: false, on: false, inverted: false, colour16: false,
      columns: [0, HEIGHT - 1], rows: [0, WIDTH - 1], x: 0, y: 0, high: -1,
    });
  }

  endBurst() {
    if (this.burst) this.report(this.burst);
    this.burst = null;
  }

  take(byte, isData, micros) {
    if (!isData) return this.begin(byte, micros);
    if (this.command === RAMWR || this.command === RAMWRC) return this.paint(byte, micros);
    const { given } = this;
    given.push(byte);
    if (this.command === MADCTL) this.access = byte ^ this.glass;
    if (this.command === COLMOD) this.colour16 = (byte & 7) === 5;
    if (given.length === 4) {
      const range = [(given[0] << 8) | given[1], (given[2] << 8) | given[3]];
      if (this.command === CASET) this.columns = range;
      if (this.command === RASET) this.rows = range;
    }
  }

  begin(command, micros) {
    if (command !== RAMWRC) this.endBurst();
    Object.assign(this, { command, given: [], began: micros });
    if (command === SWRESET) this.reset();
    if (command === SLPIN || command === SLPOUT) this.awake = command === SLPOUT;
    if (command === INVOFF || command === INVON) this.inverted = command === INVON;
    if (command === DISPOFF || command === DISPON) this.on = command === DISPON;
    if (command === RAMWR) Object.assign(this, { x: this.columns[0], y: this.rows[0], high: -1 });
  }

  paint(byte, micros) {
    if (this.high < 0) {
      this.high = byte;
      return;
    }
    const { access, columns, rows } = this;
    let across = access & MV ? this.y : this.x, along = access & MV ? this.x : this.y;
    if (across < HEIGHT && along < WIDTH && this.colour16) {
      if (!(access & MX)) across = HEIGHT - 1 - across;
      if (access & MY) along = WIDTH - 1 - along;
      this.pixels[across * WIDTH + along] = (this.high << 8) | byte;
    }
    this.high = -1;
    if (++this.x > columns[1]) {
      this.x = columns[0];
      if (++this.y > rows[1]) this.y = rows[0];
    }
    this.burst ??= [
      this.began, 0, columns[0], rows[0], columns[1] - columns[0] + 1, rows[1] - rows[0] + 1,
    ];
    this.burst[1] = this.drawnAt = micros;
    if (this.x === columns[0] && this.y === rows[0]) this.endBurst();
  }

  /** What the eye sees, as RGB bytes. */
  picture(lit) {
    const rgb = Buffer.alloc(WIDTH * HEIGHT * 3);
    if (!lit || !this.awake || !this.on) return rgb;
    const [red, blue] = this.access & BGR ? [2, 0] : [0, 2];
    this.pixels.forEach((stored, i) => {
      const pixel = this.inverted === this.ips ? stored : stored ^ 0xffff;
      rgb[3 * i + red] = Math.round(((pixel >> 11) * 255) / 31);
      rgb[3 * i + 1] = Math.round((((pixel >> 5) & 63) * 255) / 63);
      rgb[3 * i + blue] = Math.round(((pixel & 31) * 255) / 31);
    });
    return rgb;
  }
}
