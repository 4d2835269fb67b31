// The carrier's box. Each part is drawn the way up that it prints, and needs no supports.
//     openscad -D 'part="lid"' -o box-lid.stl box.scad

part = "exploded"; // [base, lid, exploded]

// From the carrier's face to the lid: room for a Pico on sockets, and for cables to bend.
headroom = 19;
// The USB plug's moulded body: its width, and the height of its underside above the carrier.
usb_plug_width = 14;
usb_plug_bottom = 7;
// Where a cable leaves, above the carrier.
cable_bottom = 11;

include <dimensions.scad>
include <carrier_outline.scad>

$fn = 24;
nudge = 0.01;
gap = 1;
post = 7;
ear = 12;
screw_bite = 5;

// The carrier's bottom left corner is the origin.
post_top = wall + leg_length + 1;
board_top = post_top + board_thickness;
rim = board_top + headroom;

module at(points) for (point = points) translate(point) children();
module slab(from, to) translate([0, 0, from]) linear_extrude(to - from) children();
module inside() offset(gap) square(carrier_size);
module outside() offset(wall) inside();

function edge_x(plug) = plug[1] < carrier_size.x / 2 ? 0 : carrier_size.x;

// Two tabs, for screws or ties that hold the box under the table, well away from an antenna.
module ears() for (x = [0.2, 0.8] * carrier_size.x, end = [x < carrier_size.x / 2 ? 1 : -1])
    translate([x, carrier_size.y / 2 + end * (carrier_size.y / 2 + gap + wall)]) difference() {
        hull() for (y = [0, ear / 2]) translate([0, end * y]) circle(d = ear);
        translate([0, end * ear / 2]) circle(d = 4.5);
    }

module base() difference() {
    union() {
        slab(0, wall) { outside(); ears(); }
        slab(0, rim) difference() { outside(); inside(); }
        slab(0, post_top) at(carrier_holes) circle(d = post);
    }
    slab(post_top - screw_bite - 0.5, rim) at(carrier_holes) circle(d = screw_pilot);
    slab(board_top + usb_plug_bottom, rim + 1)
        translate([carrier_usb_x, carrier_size.y]) square([usb_plug_width, 10], center = true);
    // The battery holder's leads, level with the terminal's openings.
    slab(board_top + 2, rim + 1)
        translate([carrier_terminal_x, carrier_size.y]) square([9, 10], center = true);
    slab(board_top + cable_bottom, rim + 1) for (plug = carrier_plugs)
        translate([edge_x(plug), plug[2]]) square([10, cable_diameter + 2], center = true);
}

module lettering(words, size)
    text(words, size, "Liberation Sans:style=Bold", halign = "center", valign = "center");

// Its pillars press the carrier onto the posts. The screws' heads sit down inside them.
module lid() difference() {
    union() {
        slab(rim, rim + plate) outside();
        slab(board_top, rim + nudge) at(carrier_holes) circle(d = post);
    }
    slab(0, rim + plate + 1) at(carrier_holes) circle(d = screw_hole);
    slab(post_top - screw_bite + screw_length, rim + plate + 1)
        at(carrier_holes) circle(d = screw_head);
    slab(rim - 1, rim + plate + 1) translate(carrier_piezo) circle(d = 6);
    slab(rim + plate - 0.6, rim + plate + 1) {
        for (plug = carrier_plugs) translate([plug[1], plug[2]]) lettering(plug[0], 8);
        translate([carrier_usb_x, 10]) lettering("antenna", 5);
    }
}

// A likeness of the carrier with its Pico, for the picture only.
module likeness() {
    color("darkgreen") slab(post_top, board_top) difference() {
        square(carrier_size);
        at(carrier_holes) circle(d = 2.7);
    }
    color("white") slab(board_top, board_top + 7) for (plug = carrier_plugs)
        translate([plug[1], plug[2]]) square([5.8, 15], center = true);
    color([0.15, 0.15, 0.15]) slab(board_top, board_top + 6.5) translate(carrier_piezo) circle(d = 12.2);
    color("royalblue") slab(board_top, board_top + 13.8)
        translate([carrier_terminal_x, carrier_size.y - 5.6]) square([10.2, 9.8], center = true);
    translate([carrier_usb_x, carrier_size.y - 31, board_top]) {
        color([0.15, 0.15, 0.15]) slab(0, 11) at([[-8.9, 0], [8.9, 0]]) square([2.5, 51], true);
        color("limegreen") slab(11, 12) square([21, 51], center = true);
        color("silver") slab(12, 14.6) translate([0, 24]) square([8, 6], center = true);
    }
}

if (part == "base") base();
if (part == "lid") rotate([0, 180, 0]) translate([0, 0, -rim - plate]) lid();
if (part == "exploded") {
    color("seagreen") render() base();
    translate([0, 0, 28]) likeness();
    color("darkgray") translate([0, 0, 72]) render() lid();
}
