// The three shades over the table, matched to the light that is baked for them.

#include "guarded.glsl"

uniform vec4 lamp_place;  // the middle shade's mouth; w is the distance to the others, along x

const vec3 LAMP = vec3(1.0, 0.9, 0.76);

vec3 shade_place(float shade) { return lamp_place.xyz + vec3(shade * lamp_place.w, 0.0, 0.0); }

// What a shade sheds on a surface that faces it. `way` runs from there to the shade.
float shed(vec3 way) {
    float nearness = inverse_root(dot(way, way));
    return 1.18 * nearness * nearness * smoothstep(0.48, 0.72, way.z * nearness);
}
