// The table's shape. Its places are in the foot-left quarter, which the other three mirror.

uniform vec2 bed_corner;    // of what the rails enclose
uniform vec2 outer_corner;  // of the rails' outside
uniform vec2 corner_hole, side_hole;
uniform float hole_radius;  // 0 if it has no pockets
uniform float pocket_depth;
