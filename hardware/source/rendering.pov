// The lift-off board on a table, for the README. rendering.py writes figures.inc and the pictures.
// Millimetres, with y up and the board's top face at 0. A box from Python is <left, top, width,
// height> with "top" toward N, so its second figure is -z here.

#version 3.7;
#include "figures.inc"
// The command line declares CloseUp: 1 for S's pod, and 0 for the whole board.

global_settings {
    assumed_gamma 1
    radiosity { count 120 error_bound 0.7 recursion_limit 1 pretrace_end 0.005 }
}

camera {
    right x * image_width / image_height
    #if (CloseUp) location <4, 250, -330> angle 23.5 look_at <-7, 4, -168>
    #else location <165, 640, -730> angle 36.5 look_at <4, -34, -40> #end
}
light_source {
    <-700, 1300, -500> rgb <1, 0.96, 0.9> * 0.74
    area_light x * 520, z * 520, 7, 7 adaptive 1 circular orient jitter
}
sky_sphere { pigment { rgb <0.4, 0.4, 0.43> } }
#default { finish { ambient 0 diffuse 0.9 } }

#declare Black = texture { pigment { rgb 0.008 } finish { specular 0.25 roughness 0.03 } }
#declare Steel = texture { pigment { rgb 0.62 } finish { specular 0.7 roughness 0.02 metallic } }
#declare Paper = texture { pigment { rgb 0.86 } }

#macro Wood(Light, Dark)
    pigment {
        average
        pigment_map {
            [1 bozo turbulence 0.35 color_map { [0.2 srgb Light] [0.9 srgb Dark] } scale <260, 13, 13>]
            [1 granite color_map { [0.1 srgb Light] [0.8 srgb Dark] } scale <420, 9, 9>]
        }
    }
#end

#macro Slab(Box, Low, High) box { <Box.x, Low, -Box.y>, <Box.x + Box.z, High, -Box.y - Box.t> } #end

#macro Rounded(Box, Low, High, Radius)
    union {
        Slab(Box + <Radius, 0, -2 * Radius, 0>, Low, High)
        Slab(Box + <0, Radius, 0, -2 * Radius>, Low, High)
        #for (Across, 0, 1) #for (Down, 0, 1)
            cylinder {
                y * Low, y * High, Radius
                translate x * (Box.x + Radius + Across * (Box.z - 2 * Radius))
                translate -z * (Box.y + Radius + Down * (Box.t - 2 * Radius))
            }
        #end #end
    }
#end

#macro Picture(Name, Box)
    pigment {
        image_map { png concat(Name, ".png") interpolate 2 }
        rotate x * 90 scale <Box.z, 1, Box.t> translate <Box.x, 0, -Box.y - Box.t>
    }
#end

#macro Key(At)
    union {
        object { Slab(<-3, -3, 6, 6>, 0, 3.1) texture { Black } }
        object { Slab(<-3, -3, 6, 6>, 3.1, 3.5) texture { Steel } }
        cylinder { 0, y * 5, 1.75 texture { Black } }
        translate <At.x, 0, -At.y>
    }
#end

#macro Led(At, Lit)
    merge {
        cylinder { 0, y * 3.8, 1.5 }
        sphere { y * 3.8, 1.5 }
        #if (Lit) pigment { rgb <1, 0.035, 0.02> } finish { emission 1.4 specular 0.8 roughness 0.01 }
        #else pigment { rgb <0.1, 0.004, 0.004> } finish { specular 0.6 roughness 0.01 } #end
        translate <At.x, 0, -At.y>
    }
#end

#macro Pod(Number)
    #local Seat = Seats[Number];
    union {
        object { Rounded(Label, 0, 0.3, 4) Picture("label", Label) }
        object { Slab(Module + <8, 8, -16, -16>, 0, 2.5) texture { Paper } }
        union {
            difference {
                Rounded(Module, -1.6, 0, 1)
                #for (Across, 0, 1) #for (Down, 0, 1)
                    #local At = FirstScrewHole + ScrewHoleSpan * <Across, Down>;
                    cylinder { -2 * y, y, 1.5 translate <At.x, 0, -At.y> }
                #end #end
                pigment { srgb <0.07, 0.24, 0.55> } finish { specular 0.3 roughness 0.02 }
            }
            object { Slab(Display, 0, 7.1) texture { Paper } }
            object {
                Slab(Display, 7.1, 7.2) Picture(concat("digits-", Seat), Display)
                finish { emission 1.15 diffuse 0.2 }
            }
            object { Slab(Strip, 2.6, 2.8) Picture("strip", Strip) }
            #for (Place, 0, 7) Key(Keys[Place]) Led(Leds[Place], IsLit[8 * Number + Place]) #end
            translate y * 4.1
        }
        object { Slab(Hood, 0, HoodHeight - 0.1) pigment { srgb <0.08, 0.4, 0.235> } }
        object { Slab(Hood, HoodHeight - 0.1, HoodHeight) Picture(concat("hood-", Seat), Hood) }
        translate <ModuleCorner.x, 0, -ModuleCorner.y>
        rotate y * Turns[Number]
    }
#end

#macro PlayingCard(Name)
    #local Outline = <-Card.x / 2, -Card.y / 2, Card.x, Card.y>;
    object { Rounded(Outline, 0, 0.3, 3.2) Picture(Name, Outline) }
#end

// The table.
plane {
    y, -Thickness - WallHeight
    Wood(<0.46, 0.3, 0.19>, <0.27, 0.16, 0.1>) finish { specular 0.1 roughness 0.05 }
}

// The top, the walls, the felt, and the battery holder's switch in its window.
difference {
    Slab(<-Size / 2, -Size / 2, Size, Size>, -Thickness, 0)
    #for (Number, 0, dimension_size(Holes, 1) - 1) Slab(Holes[Number], -Thickness - 1, 1) #end
    Wood(<0.92, 0.82, 0.65>, <0.8, 0.66, 0.46>)
}
#for (Turn, 0, 270, 90)
    #local Outer = (WallLength + Thickness) / 2;
    object {
        Slab(<-Outer, Outer - Thickness, WallLength, Thickness>, -Thickness - WallHeight, -Thickness)
        Wood(<0.92, 0.82, 0.65>, <0.8, 0.66, 0.46>)
        rotate y * Turn
    }
#end
object {
    Slab(<-Felt / 2, -Felt / 2, Felt, Felt>, 0, 1)
    pigment { granite color_map { [0 srgb <0.08, 0.42, 0.25>] [1 srgb <0.05, 0.33, 0.19>] } scale 3 }
}
object { Slab(Switch + <-5, -5, 10, 10>, -20, -Thickness - 1) texture { Black } }
object { Slab(Switch + <12, 5, -19, -11>, -20, -2) pigment { rgb 0.12 } }

// The pods, a trick, and the kitty.
#for (Number, 0, dimension_size(Seats, 1) - 1)
    Pod(Number)
    object {
        PlayingCard(concat("card-", Seats[Number]))
        rotate y * (9 * sin(2.2 * Number + 1))
        translate <4, 1.1 + 0.4 * Turns[Number] / 90, -66>
        rotate y * Turns[Number]
    }
#end
#for (Number, 0, 3)
    object { PlayingCard("back") rotate y * (34 + 4 * Number) translate <-168, 0.4 * Number, 168> }
#end
