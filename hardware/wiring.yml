# Written by `python -m host_tools.wiring` from firmware/birdtable/pins.py.
connectors:
  Pico:
    type: Pico or Pico 2
    show_pincount: false
    pins: [4, 5, 6, 7, 8, 9, 13, 14, 15, 16, 17, 18, 19, 20, 22, 23, 24, 25, 26, 27, 29, 36]
    pinlabels: ["GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GP22", "3V3"]
  Buttons:
    type: each between its wire and Common
    show_pincount: false
    pins: ["Left", "Right", "OK", "Undo", "Menu", "Common"]
  Reader:
    type: RC522, 3.3 V only
    show_pincount: false
    pins: ["SDA", "SCK", "MOSI", "MISO", "GND", "RST", "3V3"]
  Piezo:
    type: passive, 220 ohm in series
    show_pincount: false
    pins: ["plus", "minus"]
  Display:
    type: ST7789, 320x240
    show_pincount: false
    pins: ["VCC", "GND", "DIN", "CLK", "CS", "DC", "RST", "BL"]
cables:
  Buttons wires:
    category: bundle
    colors: ["BU", "YE", "GN", "OG", "VT", "BK"]
  Reader wires:
    category: bundle
    colors: ["OG", "YE", "BU", "VT", "BK", "BN", "RD"]
  Piezo wires:
    category: bundle
    colors: ["GY", "BK"]
  Display wires:
    category: bundle
    colors: ["RD", "BK", "BU", "YE", "OG", "GN", "BN", "GY"]
connections:
  - - Pico: [4, 5, 6, 7, 9, 8]
    - Buttons wires: [1, 2, 3, 4, 5, 6]
    - Buttons: ["Left", "Right", "OK", "Undo", "Menu", "Common"]
  - - Pico: [17, 14, 15, 16, 13, 19, 36]
    - Reader wires: [1, 2, 3, 4, 5, 6, 7]
    - Reader: ["SDA", "SCK", "MOSI", "MISO", "GND", "RST", "3V3"]
  - - Pico: [20, 18]
    - Piezo wires: [1, 2]
    - Piezo: ["plus", "minus"]
  - - Pico: [36, 23, 25, 24, 22, 26, 27, 29]
    - Display wires: [1, 2, 3, 4, 5, 6, 7, 8]
    - Display: ["VCC", "GND", "DIN", "CLK", "CS", "DC", "RST", "BL"]
