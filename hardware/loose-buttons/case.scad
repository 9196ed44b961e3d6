// Birdtable's case, in millimetres. NOT YET PRINTED OR TEST-FITTED.
// case.md says where each dimension comes from. Measure your own parts first.

// What to make. "clash" is empty when the parts fit.
part = "assembled"; // [assembled, open, base, lid, clash]

/* [Pico] */
pico = [51, 21, 1];
pico_holes = [47, 11.4];
usb_overhang = 1.3;
usb_opening = [13, 9];
// BOOTSEL's distance from the USB end, and from the centre line
bootsel = [12, 3.5];
// Height of a header, a jumper's plug and the bend of its wire
jumpers = 22;

/* [Display] */
// One base takes either lid.
inches = 2.8; // [2, 2.8]
large = inches == 2.8;
display = large ? [86, 50, 1.6] : [58, 35, 1.6];
display_holes = large ? [76, 44] : [53, 30];
picture = large ? [57.6, 43.2] : [40.8, 30.6];
glass = large ? [69.2, 50, 4.4] : [48, 35, 3];
// Of the picture's centre from the board's; of the glass's and the holes'
picture_offset = large ? [-4, 0] : [0, 0];
holes_offset = large ? [-2, 0] : [0, 0];
// The connector on the back with its plugs, and its distance from the board's centre
connector = large ? [3, 36, 22] : [8, 20, 7];
connector_offset = large ? 41 : -21;

/* [Reader] */
reader = [40, 60, 1.6];
// From the middle of the board to the middle of the coil, away from the pins
coil_offset = 10;
// Room for solder joints between board and lid
reader_gap = 2;
// How far right-angle pins, plugs and wires reach past the board's end
reader_plugs = 24;

/* [Buttons and piezo] */
button_hole = 12;
button_nut = 18;
button_depth = 22;
button_pitch = 20;
piezo = [14, 7];

/* [Case] */
wall = 2.4;
corner = 6;
clearance = 0.3;
engraving = 0.6;
pad = 54;
// For M2 self-tapping screws, 6 mm long
pilot = 1.7;
screw = 2.4;
font = "Liberation Sans:style=Bold";

/* [Hidden] */
$fn = 48;
e = 0.01;
labels = ["LEFT", "RIGHT", "OK", "UNDO", "MENU"];
pico_post = 5;
controls = len(labels) * button_pitch + 12;
inside = [
    controls + pad + 12,
    reader.y + reader_plugs + 12,
    max(button_depth + 4, pico_post + pico.z + jumpers + 11.6),
];
display_at = [controls / 2, inside.y - 31];
pico_at = [pico.x / 2 + usb_overhang, inside.y - 30];
reader_at = [controls + pad / 2 + 2, reader.y / 2 + 8];
pad_at = reader_at - [0, coil_offset];
piezo_at = [controls - 2, inside.y - 13];

function button_at(i) = [controls / 2 + (i - 2) * button_pitch, 17];

module corners(size) {
    for (x = [-1, 1], y = [-1, 1]) translate([x * size.x / 2, y * size.y / 2]) children();
}
module lid_screws() {
    translate([inside.x, inside.y] / 2) corners([inside.x - 5, inside.y - 5]) children();
}
module outline(grow) {
    translate([inside.x, inside.y] / 2) offset(corner - wall + grow)
        square([inside.x, inside.y] - 2 * [corner - wall, corner - wall], center = true);
}
module slab(from, to) { translate([0, 0, from]) linear_extrude(to - from) children(); }
module block(size, from, to) { slab(from, to) square([size.x, size.y], center = true); }
module ring(diameter, width) { difference() { circle(d = diameter); circle(d = diameter - 2 * width); } }
module label(words, size) { text(words, size, font, halign = "center", valign = "center"); }

// The floor's top is at z = 0. The Pico lies chip down, so that its pins point up.
module base() {
    difference() {
        union() {
            difference() {
                slab(-wall, inside.z) outline(wall);
                slab(0, inside.z + e) outline(0);
            }
            slab(-e, inside.z) lid_screws() circle(d = 8);
            slab(-e, pico_post) translate(pico_at) corners(pico_holes) circle(d = 3.4);
        }
        slab(inside.z - 8, inside.z + e) lid_screws() circle(d = pilot);
        slab(-1, pico_post + e) translate(pico_at) corners(pico_holes) circle(d = pilot);
        translate([-wall / 2, pico_at.y, pico_post - 1.4])
            cube([wall + 2 * e, usb_opening.x, usb_opening.y], center = true);
        slab(-wall - e, e) translate(pico_at + [bootsel.x - pico.x / 2, bootsel.y]) circle(d = 5);
    }
}

module markings() {
    translate(pad_at) {
        ring(pad, 1.6);
        ring(pad - 8, 0.8);
        translate([0, 6]) label("TAP", 9);
        translate([0, -7]) label("one card", 5);
    }
    translate([pad_at.x, inside.y - 20]) label("Birdtable", 7);
    for (i = [0 : len(labels) - 1]) translate(button_at(i) + [0, 14]) label(labels[i], 3.6);
}

// The lid's underside is at z = 0.
module lid() {
    difference() {
        union() {
            slab(0, wall) outline(wall);
            slab(-glass.z, e) translate(display_at + holes_offset) corners(display_holes) circle(d = 4.4);
            slab(-4, e) translate(piezo_at) ring(piezo.x + 2 * clearance + 2.4, 1.2);
            translate(reader_at) reader_cradle();
        }
        slab(-e, wall + e) {
            translate(display_at + picture_offset) square(picture + [3, 2], center = true);
            for (i = [0 : len(labels) - 1]) translate(button_at(i)) circle(d = button_hole + clearance);
            translate(piezo_at) for (a = [0 : 60 : 300]) rotate(a) translate([3.2, 0]) circle(d = 1.8);
            translate(piezo_at) circle(d = 1.8);
            lid_screws() circle(d = screw);
        }
        slab(-glass.z - e, wall - 0.6) translate(display_at + holes_offset) corners(display_holes) circle(d = pilot);
        slab(wall - engraving, wall + e) markings();
    }
}

// Corners, not screws: the holes differ between makers, and steel does not belong in the coil.
module reader_cradle() {
    difference() {
        corners(reader) block([8, 8], -reader_gap - reader.z - 1, e);
        block(reader + 2 * [clearance, clearance, 0], -10, -reader_gap);
    }
}

// Each part as the room that it takes.
module parts_in_base() {
    translate(pico_at) {
        color("green") block(pico, pico_post + e, pico_post + pico.z);
        color("dimgray") for (y = [-8.89, 8.89]) translate([0, y])
            block([pico.x, 2.6], pico_post + pico.z, pico_post + pico.z + jumpers - e);
        color("silver") translate([-pico.x / 2 - usb_overhang + 3, 0]) block([5.9, 7.6], pico_post - 2.8, pico_post);
    }
}

module parts_in_lid() {
    translate(display_at) {
        color("black") translate(holes_offset) block(glass, -glass.z, -e);
        color("navy") block(display, -glass.z - display.z, -glass.z - e);
        color("white") translate([connector_offset, 0])
            block(connector, -glass.z - display.z - connector.z + e, -glass.z - display.z);
    }
    translate(reader_at) {
        color("royalblue") block(reader, -reader_gap - reader.z, -reader_gap - e);
        color("dimgray") translate([0, (reader.y + reader_plugs) / 2])
            block([21, reader_plugs], -reader_gap - reader.z - 4, -reader_gap - reader.z);
    }
    color("firebrick") for (i = [0 : len(labels) - 1]) translate(button_at(i)) {
        slab(-button_depth, wall + 4) circle(d = button_hole);
        slab(-3, -e) circle(d = button_nut, $fn = 6);
    }
    color("black") slab(-piezo.y, -e) translate(piezo_at) circle(d = piezo.x);
}

module on_top() { translate([0, 0, inside.z]) children(); }
module face_down() { translate([0, inside.y, wall]) rotate([180, 0, 0]) children(); }

if (part == "base") translate([0, 0, wall]) base();
if (part == "lid") face_down() lid();
if (part == "assembled") {
    color("darkseagreen") render() base();
    on_top() {
        color("cornsilk") render() lid();
        color("darkgreen") slab(wall - engraving, wall - engraving + 0.2) markings();
        parts_in_lid();
    }
}
if (part == "open") {
    color("darkseagreen") render() base();
    parts_in_base();
    translate([0, -inside.y - 20, 0]) face_down() { color("cornsilk") render() lid(); parts_in_lid(); }
}
if (part == "clash") {
    intersection() {
        union() { base(); on_top() lid(); }
        union() { parts_in_base(); on_top() parts_in_lid(); }
    }
    intersection() { parts_in_base(); on_top() parts_in_lid(); }
}
echo(outside = inside + 2 * [wall, wall, wall]);
