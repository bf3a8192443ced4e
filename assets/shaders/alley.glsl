// The light in the bowling alley, and the mural over its pins.

#include "guarded.glsl"
#include "colour.glsl"
#include "edge.glsl"

uniform sampler2D mural;

// The player's lane is brightest, and a lamp behind the mural floods the pins.
float light_at(vec3 at) {
    float own = 1.0 - 0.72 * smoothstep(0.5, 1.7, abs(at.y));
    float hall = 0.62 + 0.1 * cos(at.x * 1.3) - 0.3 * smoothstep(9.0, 17.0, at.x);
    float deck = ramp(MURAL.x - 0.3, MURAL.x + 0.5, at.x);
    float pit = 1.0 - 0.97 * ramp(PIT - 0.1, PIT + 0.7, at.x);
    return mix(hall * own, 0.45 + 0.6 * own, deck) * pit;
}

// It is four times as wide as it is high.
vec2 on_the_mural(vec3 at) { return vec2(0.5 - at.y / MURAL.z, (at.z - MURAL.y) * 4.0 / MURAL.z); }
